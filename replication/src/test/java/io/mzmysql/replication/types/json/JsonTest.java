package io.mzmysql.replication.types.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.BinlogType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.testkit.TestDatabase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @RegisterExtension static final TestDatabase DB = new TestDatabase();

  private static final List<String> DOCUMENTS =
      """
      null; true; false; 0; -0.0; 1; 1.0; 1.5; -1.5; -1.25; -10; 1e300; -1e-300; 18446744073709551615
      9223372036854775807; ""; "a"; "A"; "a "; "a\\u0000"; "ab"; "\\uffff"; "😀"; []; [[]]; [null]
      [1]; [1, 2]; [1.0, 2]; ["a", 1]; ["a\\u0000"]; ["ab"]; {}; {"a": 1}; {"a": 2}; {"b": 0}; {"aa": 0}
      {"b": 1, "a": 2}; {"a": 2, "b": 1.0}"""
          .lines()
          .flatMap(line -> Stream.of(line.split("; ")))
          .toList();

  @Test
  void valuesCompareAsOnTheServer() throws SQLException {
    String documents =
        DOCUMENTS.stream()
            .map(text -> "ROW(CAST(" + Quote.text(text) + " AS JSON))")
            .collect(joining(","));
    assertThat(
            DB.mysql()
                .rows(
                    "WITH d (j) AS (VALUES "
                        + documents
                        + ") SELECT a.j, b.j, (a.j > b.j) - (a.j < b.j) FROM d a, d b"))
        .hasSize(DOCUMENTS.size() * DOCUMENTS.size())
        .allSatisfy(
            row ->
                assertThat(Integer.signum(Json.parse(row.get(0)).compareTo(Json.parse(row.get(1)))))
                    .isEqualTo(Integer.parseInt(row.get(2))));
  }

  @Test
  void storedTextReadsAsTheTreeThatPrintedIt() {
    Json tree =
        Json.parse(
            "{\"a\": [" + String.join(",", DOCUMENTS) + "], \"a\\\": ]\": {\"\\\\\": \"}, \"}}");
    Json stored = Json.parsePrinted(tree.toString());

    assertThat(stored.toPrettyString()).isEqualTo(tree.toPrettyString());
    JsonPath.EVERYTHING.visit(
        tree,
        (place, value) ->
            assertThat(JsonPath.parse(place.toString()).find(stored)).containsExactly(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'a': LONG, 'n': 1}",
        "{'a': LONG, 'n': {'n': 1}, 'z': [2]}",
        "{'a': LONG, 'b': {'c': 1, 'n': 2}}",
        "{'a': LONG, 'b': [{'c': [], 'n': 2}], 'n': 3}",
        "{'a': LONG, 'b': 'x, \\'n\\': 4', 'x \\'n': 5}",
        "{'a': {'a': LONG}, 'n': 6}",
        "{'a': LONG, 'b': ['x ', 'y'], ': ': 7, 'z ': ': 8'}"
      })
  void searchOfALongStoredObjectFindsOnlyItsOwnKeys(String document) {
    Json tree =
        Json.parse(document.replace("LONG", "'" + "x".repeat(200) + "'").replace('\'', '"'));
    for (String path : List.of("$.n", "$.a.n", "$.b.n", "$.\": \"", "$.\", \"", "$**.n")) {
      assertThat(JsonPath.parse(path).find(Json.parsePrinted(tree.toString())))
          .as(path)
          .isEqualTo(JsonPath.parse(path).find(tree));
    }
  }

  @Test
  void editOfStoredTextKeepsDecimalsAsTheyWere() {
    Json stored = Json.parsePrinted("[1.50, 100000000000000000000, 2]");

    assertThat(JsonEdits.remove(stored, JsonPath.parse("$[last]")))
        .hasToString("[1.50, 100000000000000000000]");
  }

  @Test
  void longNumbersAreReadWithTheServersRounding() throws SQLException {
    var random = new Random(1);
    String numbers =
        Stream.generate(
                () ->
                    new BigDecimal(
                                new BigInteger(1 + random.nextInt(80), random)
                                    .multiply(BigInteger.valueOf(random.nextInt(3) - 1)),
                                random.nextInt(25))
                            .toPlainString()
                        + (random.nextInt(4) == 0 ? "e" + (random.nextInt(600) - 320) : ""))
            .limit(3000)
            .collect(joining(",", "[", "]"));

    Json read = DB.server().isAtLeast("9.0") ? Json.parse(numbers) : Json.parseRoughly(numbers);

    assertThat(read.toString().split(", "))
        .containsExactly(DB.mysql().value("SELECT CAST('" + numbers + "' AS JSON)").split(", "));
  }

  @Test
  void temporaryBytesKeepTheTypesThatTextLoses() {
    Json document =
        new Json.Members(
            Map.of(
                "k",
                new Json.Array(
                    List.of(
                        new Json.Decimal(new BigDecimal("1.5")),
                        new Json.Int(1, true),
                        new Json.Temporal(Kind.TIME, -1),
                        new Json.Opaque(BinlogType.BLOB, new byte[] {0, -1}),
                        Json.parse("[1.5, \"\\n\", null]")))));

    var read = (Json.Members) JsonBytes.read(JsonBytes.write(document));

    assertThat(read).usingRecursiveComparison().withStrictTypeChecking().isEqualTo(document);
  }

  @Test
  void nestingPastMySqlsLimitIsRefused() {
    assertThat(Json.parse("[".repeat(100) + "]".repeat(100)).depth()).isEqualTo(100);
    assertThatThrownBy(() -> Json.parse("[".repeat(1_000_000)))
        .isInstanceOf(JsonException.class)
        .hasMessageContaining("depth");
  }
}
