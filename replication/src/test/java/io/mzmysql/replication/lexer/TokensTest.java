package io.mzmysql.replication.lexer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
  private static List<String> split(String sql, String mode) {
    Tokens in = new Tokens(sql, SqlMode.parse(mode), 80402);
    List<String> tokens = new ArrayList<>();
    while (!in.atEnd()) {
      tokens.add(in.peek().kind() + " " + in.next().text());
    }
    return tokens;
  }

  @Test
  void quotesAndEscapesFollowTheSqlMode() {
    String sql = "\"a\"\"b\" 'c\\n\\%''' `d``e`";
    assertThat(split(sql, "")).containsExactly("STRING a\"b", "STRING c\n\\%'", "QUOTED_NAME d`e");
    assertThat(split(sql, "ansi, No_Backslash_Escapes"))
        .containsExactly("QUOTED_NAME a\"b", "STRING c\\n\\%'", "QUOTED_NAME d`e");
  }

  @Test
  void versionedCommentsAreCodeUpToTheServersVersion() {
    assertThat(split("/*! a */ /*!80402 b */ /*!80403 c */ /*+ d */ # e\r\n-- f\n--1", ""))
        .containsExactly("WORD a", "WORD b", "SYMBOL -", "SYMBOL -", "INTEGER 1");
  }

  @Test
  void numbersAreToldFromNamesThatStartWithDigits() {
    assertThat(split("1e3 1e 1.5 .5 t.5e 0x1F 0x1G b'10' 2nd", ""))
        .containsExactly(
            "FLOAT 1e3",
            "WORD 1e",
            "DECIMAL 1.5",
            "DECIMAL .5",
            "WORD t",
            "SYMBOL .",
            "WORD 5e",
            "HEX 1F",
            "WORD 0x1G",
            "BITS 10",
            "WORD 2nd");
  }

  @Test
  void introducersVariablesAndParametersHaveTheirOwnKinds() {
    assertThat(split("_UTF8'a' N'b' _sign @'x y' @@global.z ?", ""))
        .containsExactly(
            "INTRODUCER utf8mb3",
            "STRING a",
            "INTRODUCER utf8mb3",
            "STRING b",
            "WORD _sign",
            "USER_VARIABLE x y",
            "SYSTEM_VARIABLE global.z",
            "PARAMETER ?");
  }

  @Test
  void reservedWordIsANameOnlyBesideADot() {
    Tokens in = new Tokens("order.select from", SqlMode.NONE, 80402);
    assertThat(in.name() + in.next().text() + in.name()).isEqualTo("order.select");
    assertThatThrownBy(in::name).isInstanceOf(SyntaxException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'secret", "`secret", "/* secret", "/*! secret", "x'secret'", "\\secret"})
  void malformedTextIsRefusedWithoutQuotingIt(String sql) {
    assertThatThrownBy(() -> split(sql, ""))
        .isInstanceOf(SyntaxException.class)
        .hasMessageNotContaining("secret");
  }
}
