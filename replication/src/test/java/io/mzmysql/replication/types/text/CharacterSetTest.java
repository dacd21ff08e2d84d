package io.mzmysql.replication.types.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CharacterSetTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  @Test
  void everyCharacterSetHasTheServersDefaultCollationAndWidth() throws SQLException {
    assertThat(
            DB.mysql()
                .rows(
                    "SELECT character_set_name, default_collate_name, maxlen"
                        + " FROM information_schema.character_sets"))
        .hasSize(CharacterSet.values().length)
        .allSatisfy(
            row -> {
              CharacterSet set = CharacterSet.named(row.get(0)).orElseThrow();
              assertThat(row)
                  .containsExactly(set.sqlName(), "" + set.defaultCollation(), "" + set.maxBytes());
            });
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BINARY")
  void textConvertsBothWaysAsOnTheServer(CharacterSet set) throws SQLException {
    var text = new StringBuilder("\uFEFF\uFFFE\0?\\~[€😀\uDBFF\uDFFF");
    new Random(1).ints(2000, 0, 0xD800).forEach(text::appendCodePoint);
    new Random(2).ints(500, 0, 0x500).forEach(text::appendCodePoint);
    String utf32 = HEX.formatHex(CharacterSet.UTF32.encode(text.toString()));
    String converted = "CONVERT(_utf32 x'" + utf32 + "' USING " + set + ")";

    List<String> server =
        DB.mysql()
            .rows("SELECT HEX(%1$s), CONVERT(%1$s USING utf8mb4)".formatted(converted))
            .get(0);

    assertThat(HEX.formatHex(set.encode(set.convert(text.toString())))).isEqualTo(server.get(0));
    assertThat(set.toUnicode(set.decode(HEX.parseHex(server.get(0))))).isEqualTo(server.get(1));
    assertThat(set.isWellFormed(HEX.parseHex(server.get(0)))).isTrue();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "BINARY|UTF.*|UCS2")
  void everyCodeOfOneOrTwoBytesDecodesAsOnTheServer(CharacterSet set) throws SQLException {
    List<String> server = TableGenerator.plane(DB.mysql(), 0, TableGenerator.decoded(set));
    for (int code = 0; code < server.size(); code++) {
      byte[] bytes =
          code < 256 ? new byte[] {(byte) code} : new byte[] {(byte) (code >> 8), (byte) code};
      String text = set.toUnicode(set.decode(bytes));
      boolean one = set.isWellFormed(bytes) && text.codePointCount(0, text.length()) == 1;
      assertThat(one ? HEX.toHexDigits(text.codePointAt(0)) : null).isEqualTo(server.get(code));
      if (one && set != CharacterSet.ASCII) {
        assertThat(set.encode(set.decode(bytes))).isEqualTo(bytes);
      }
    }
  }
}
