package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.store.ValueOrder;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollationTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  /** Letters that fold together, expand or weigh nothing, and what sorts around a space. */
  private static final int[] ALPHABET =
      "aAaAbBsSeE   \t\0-_1~äÄáåæßéü·l\u0301\u0306\u00A0\u00ADиЙйαΣςเกｱアあ表山한각ﬁ😀😁𠀀"
          .codePoints()
          .toArray();

  /** What languages sort in their own ways. */
  private static final String[] SYLLABLES =
      "a A aa c ch cH CH cs ccs d dz dzs dž h l ll lj n ny ñ i ı İ j u v w y z å ä ö ø ü č ž \u0308 \u0327 ё е α"
          .split(" ");

  private static final List<String> STRINGS = new ArrayList<>();

  @BeforeAll
  static void storeRandomStrings() throws SQLException {
    var random = new Random(Long.getLong("seed", 1));
    STRINGS.add("");
    while (STRINGS.size() < 600) {
      // Most strings grow from another, so that neighbours differ late and little.
      String stem = random.nextInt(4) == 0 ? "" : STRINGS.get(random.nextInt(STRINGS.size()));
      var text = new StringBuilder(random.nextInt(5) == 0 ? stem.replace('a', 'A') : stem);
      for (int more = random.nextInt(3); more >= 0; more--) {
        int reach = random.nextBoolean() ? 14 : ALPHABET.length;
        text.appendCodePoint(
            random.nextInt(12) == 0 ? random.nextInt(0xD800) : ALPHABET[random.nextInt(reach)]);
      }
      STRINGS.add(text.toString());
    }
    while (STRINGS.size() < 900) {
      STRINGS.add(
          random
              .ints(1 + random.nextInt(4), 0, SYLLABLES.length)
              .mapToObj(i -> SYLLABLES[i])
              .collect(joining()));
    }
    DB.run(
        "CREATE TABLE t (s VARCHAR(100) CHARACTER SET utf8mb4)",
        STRINGS.stream()
            .map(text -> "(x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "')")
            .collect(joining(",", "INSERT INTO t VALUES ", "")));
  }

  static Stream<Collation> implemented() {
    return Collation.all().stream().filter(each -> each.ordersStoredValues() && !each.isBinary());
  }

  static Stream<Collation> ofLanguages() {
    return Collation.all().stream().filter(CollationTables::isTailored);
  }

  @Test
  void everyCollationOfTheServerIsKnown() throws SQLException {
    assertThat(
            DB.mysql()
                .rows(
                    "SELECT id, collation_name, pad_attribute FROM information_schema.collations"))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              Collation collation = Collation.named(row.get(1)).orElseThrow();
              assertThat(Collation.byId(Integer.parseInt(row.get(0)))).containsSame(collation);
              assertThat(collation.padsWithSpaces()).isEqualTo(row.get(2).equals("PAD SPACE"));
            });
  }

  @ParameterizedTest
  @MethodSource("implemented")
  void stringsKeysAndStoredBytesOrderAsOnTheServer(Collation collation) throws SQLException {
    assertOrder(collation);
  }

  @ParameterizedTest
  @MethodSource("ofLanguages")
  void languagesOrderAsOnTheServer(Collation collation) throws SQLException {
    assertOrder(collation);
  }

  private static void assertOrder(Collation collation) throws SQLException {
    List<List<String>> neighbours =
        DB.mysql()
            .rows(
                """
                SELECT HEX(a), HEX(b), STRCMP(a, b) FROM (
                  SELECT %1$s AS a, LAG(%1$s, 1, %1$s) OVER (ORDER BY %1$s) AS b FROM t
                  UNION ALL SELECT %1$s, LEAD(%1$s, 1, %1$s) OVER (ORDER BY BINARY s) FROM t) pairs
                """
                    .formatted(text(collation)));
    assertThat(neighbours).hasSize(2 * STRINGS.size());
    for (List<String> pair : neighbours) {
      byte[] a = HexFormat.of().parseHex(pair.get(0));
      byte[] b = HexFormat.of().parseHex(pair.get(1));
      assertThat(orders(collation, a, b))
          .as("%s", pair)
          .containsOnly(Integer.parseInt(pair.get(2)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "utf8mb4_0900_ai_ci",
        "utf8mb4_0900_as_cs",
        "utf8mb4_unicode_ci",
        "utf8mb4_general_ci",
        "utf8mb4_bin",
        "utf8mb4_turkish_ci",
        "utf8mb4_sv_0900_ai_ci",
        "latin1_swedish_ci"
      })
  void singleCharactersMatchAndChangeCaseAsOnTheServer(String name) throws SQLException {
    Collation collation = Collation.named(name).orElseThrow();
    String letters =
        "(SELECT DISTINCT HEX(RIGHT(s, 1)), RIGHT(%s, 1) AS c FROM t WHERE s <> '' LIMIT 90)";
    for (List<String> row :
        DB.mysql()
            .rows(
                "WITH l AS "
                    + letters.formatted(text(collation))
                    + " SELECT a.c, b.c, a.c LIKE b.c, LOWER(a.c), UPPER(a.c) FROM l a, l b"
                    + " WHERE HEX(b.c) NOT IN ('25', '5F')")) {
      assertThat(collation.matches(row.get(0).codePointAt(0), row.get(1).codePointAt(0)))
          .as("%s", row)
          .isEqualTo(row.get(2).equals("1"));
      assertThat(collation.toLowerCase(row.get(0))).isEqualTo(row.get(3));
      assertThat(collation.toUpperCase(row.get(0))).isEqualTo(row.get(4));
    }
  }

  static Stream<Collation> outsideUnicode() {
    return implemented().filter(each -> !each.characterSet().isUnicode() && !each.comparesCodes());
  }

  @ParameterizedTest
  @MethodSource("outsideUnicode")
  void codesWithNoCharacterOfTheirOwnOrderAndChangeCaseAsOnTheServer(Collation collation)
      throws SQLException {
    CharacterSet set = collation.characterSet();
    List<List<String>> neighbours =
        DB.mysql()
            .rows(
                """
                WITH RECURSIVE b (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM b WHERE i < 255),
                h (i) AS (SELECT 0 UNION VALUES ROW(0x81 + 0), ROW(0x87 + 0), ROW(0xA2 + 0), ROW(0xEE + 0),
                  ROW(0xFA + 0), ROW(0x8FA2 + 0), ROW(0x8FF3 + 0))
                SELECT HEX(c), HEX(p), STRCMP(c, p), HEX(UPPER(c)), HEX(LOWER(c)) FROM (
                  SELECT c, LAG(c, 1, c) OVER (ORDER BY c) AS p
                  FROM (SELECT CHAR(h.i * 256 + b.i USING %s) COLLATE %s AS c FROM h, b) codes
                  WHERE CHAR_LENGTH(c) = 1 AND (CHARSET(c) <> 'ascii' OR ORD(c) < 128)
                    -- MySQL's STRCMP folds a second byte of EUC-KR as a letter, and its sort does not.
                    AND (CHARSET(c) <> 'euckr' OR ORD(c) & 128)) pairs
                """
                    .formatted(set, collation));
    assertThat(neighbours).hasSizeGreaterThan(127);
    for (List<String> row : neighbours) {
      byte[] code = HexFormat.of().parseHex(row.get(0));
      assertThat(orders(collation, code, HexFormat.of().parseHex(row.get(1))))
          .as("%s", row)
          .containsOnly(Integer.parseInt(row.get(2)));
      assertThat(set.encode(collation.toUpperCase(set.decode(code))))
          .asHexString()
          .isEqualTo(row.get(3));
      assertThat(set.encode(collation.toLowerCase(set.decode(code))))
          .asHexString()
          .isEqualTo(row.get(4));
    }
  }

  @Test
  void collationWithoutTablesComparesNothingAndStoresInByteOrder() {
    Collation sinhala = Collation.named("UTF8_Sinhala_CI").orElseThrow();
    assertThat(sinhala.order()).isSameAs(ValueOrder.BYTES);
    assertThatThrownBy(() -> sinhala.compare("i", "I")).hasMessageContaining("utf8mb3_sinhala_ci");
  }

  static String text(Collation collation) {
    return "CONVERT(s USING " + collation.characterSet() + ") COLLATE " + collation;
  }

  /** What each way of comparing says; equal prefixes say nothing. */
  static int[] orders(Collation collation, byte[] a, byte[] b) {
    String left = collation.characterSet().decode(a);
    String right = collation.characterSet().decode(b);
    ValueOrder order = collation.order();
    if (!collation.ordersStoredValues()) {
      int keys = Arrays.compareUnsigned(collation.key(left), collation.key(right));
      return new int[] {Integer.signum(collation.compare(left, right)), Integer.signum(keys)};
    }
    int stored = order.compare(a, 0, a.length, b, 0, b.length);
    int prefix = Long.compareUnsigned(order.prefix(a, 0, a.length), order.prefix(b, 0, b.length));
    return new int[] {
      Integer.signum(collation.compare(left, right)),
      Integer.signum(Arrays.compareUnsigned(collation.key(left), collation.key(right))),
      Integer.signum(stored),
      Integer.signum(prefix == 0 ? stored : prefix)
    };
  }
}
