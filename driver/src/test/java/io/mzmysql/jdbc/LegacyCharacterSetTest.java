package io.mzmysql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.Session;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LegacyCharacterSetTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  @BeforeAll
  static void storeCodesThatUnicodeDoesNotTellApart() throws SQLException {
    DB.run(
        "SET sql_mode = ''",
        """
        CREATE TABLE t (id INT PRIMARY KEY, l TEXT CHARSET latin1, w TEXT CHARSET cp1250, s TEXT CHARSET sjis,
          c TEXT CHARSET cp932, u TEXT CHARSET ujis, b TEXT CHARSET utf16, e ENUM('é', 'ő') CHARSET dec8)""",
        """
        INSERT INTO t VALUES (1, x'80818D', x'8183E9', x'5C815F8540', x'879081E0', x'5CA1C08FA2B7', x'FEFF0061', 1)""");
  }

  @Test
  void unassignedCodeOfGb18030IsRefused() throws SQLException {
    DB.run("CREATE TABLE g (s TEXT CHARSET gb18030)", "INSERT INTO g VALUES (x'FE39FE39')");
    DB.mirror().sync();
    assertThatThrownBy(() -> DB.mirror().rows("SELECT HEX(s) FROM g ORDER BY 1"))
        .isInstanceOf(SQLFeatureNotSupportedException.class)
        .hasMessageContaining("gb18030");
  }

  @ParameterizedTest
  @ValueSource(strings = {"characterSetResults=null", "characterSetResults=UTF-8"})
  void textIsDecodedAsConnectorJDoesAndKeepsItsBytes(String option) throws SQLException {
    try (Session mysql = DB.connect(option);
        Mirror mirror = DB.openMirror(option)) {
      for (String column : List.of("l", "w", "s", "c", "u", "b", "e")) {
        String sql =
            "SELECT %1$s, HEX(%1$s), CHAR_LENGTH(%1$s), HEX(REVERSE(%1$s)), CONVERT(%1$s USING utf8mb4), JSON_QUOTE(%1$s) FROM t"
                .formatted(column);
        assertThat(mirror.rows(sql)).as(column).isEqualTo(mysql.rows(sql));
      }
    }
  }
}
