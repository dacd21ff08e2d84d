package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.ServerKind;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MariaDbCollationTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase(ServerKind.MARIADB);

  private static final String COLLATIONS =
      "SELECT full_collation_name, id FROM information_schema.collation_character_set_applicability";

  /** Letters that fold, expand or contract, and what sorts around a space. */
  private static final int[] ALPHABET =
      "aAsSlL  \t-äßé·\u0306иЙйเกข\u0CC6\u0CC2\u0CD5ｱあ表한ﬁ😀😁".codePoints().toArray();

  @BeforeAll
  static void storeRandomStrings() throws SQLException {
    var random = new Random(1);
    DB.run(
        "CREATE TABLE t (s VARCHAR(9) CHARACTER SET utf8mb4)",
        Stream.generate(() -> randomText(random))
            .limit(1500)
            .map(text -> "(x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "')")
            .collect(joining(",", "INSERT INTO t VALUES ", "")));
  }

  private static String randomText(Random random) {
    var text = new StringBuilder();
    for (int left = random.nextInt(4); left > 0; left--) {
      text.appendCodePoint(
          random.nextInt(4) == 0
              ? random.nextInt(random.nextBoolean() ? 0x500 : 0xD800)
              : ALPHABET[random.nextInt(ALPHABET.length)]);
    }
    return text.toString();
  }

  static Stream<String> implemented() throws SQLException {
    return DB.mysql().column(COLLATIONS).stream()
        .filter(name -> !name.equals("binary"))
        .filter(name -> Collation.named(name).orElseThrow().onMariaDb().isImplemented());
  }

  @Test
  void everyCollationOfTheServerIsKnownByName() throws SQLException {
    assertThat(DB.mysql().column(COLLATIONS))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(Collation.named(name)).isPresent());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"utf8mb4_general_ci", "utf8mb4_unicode_nopad_ci", "utf8mb4_uca1400_ai_ci"})
  void commonCollationsOrderAsOnTheServer(String name) throws SQLException {
    assertSameOrder(Collation.named(name).orElseThrow());
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("implemented")
  void everyCollationOrdersAsOnTheServer(String name) throws SQLException {
    assertSameOrder(Collation.named(name).orElseThrow());
  }

  private static void assertSameOrder(Collation collation) throws SQLException {
    String text = CollationTest.text(collation);
    List<List<String>> neighbours =
        DB.mysql()
            .rows(
                """
                SELECT HEX(a), HEX(b), STRCMP(a, b) FROM (
                  SELECT %1$s AS a, LAG(%1$s) OVER (ORDER BY %1$s) AS b FROM t) pairs
                WHERE b IS NOT NULL"""
                    .formatted(text));
    assertThat(neighbours).isNotEmpty();
    for (List<String> pair : neighbours) {
      byte[] a = HexFormat.of().parseHex(pair.get(0));
      byte[] b = HexFormat.of().parseHex(pair.get(1));
      assertThat(CollationTest.orders(collation.onMariaDb(), a, b))
          .as("%s %s", collation, pair)
          .containsOnly(Integer.parseInt(pair.get(2)));
    }
  }
}
