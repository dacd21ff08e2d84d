package io.mzmysql.mirror;

import io.mzmysql.testkit.ServerKind;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/**
 * A column type of the differential test.
 *
 * @param wider a type that holds all its values
 * @param keyable whether it can be indexed whole and have a literal default
 */
record RandomType(String sql, String wider, boolean keyable, Function<Random, String> values) {
  private static final Function<Random, String> WORDS =
      oneOf("''", "'a'", "'A'", "'a '", "'á'", "'b'", "'ß'", "'ss'", "'it''s'", "'€'", "'0'");

  static final List<RandomType> ALL =
      List.of(
          keyable("TINYINT", "INT", oneOf("-128", "-1", "0", "1", "127")),
          keyable("INT", "BIGINT", random -> Integer.toString(random.nextInt(40) - 5)),
          keyable("MEDIUMINT UNSIGNED", "BIGINT", oneOf("0", "7", "8388608", "16777215")),
          keyable(
              "BIGINT UNSIGNED",
              "DECIMAL(22,1)",
              oneOf("0", "1", "9223372036854775808", "18446744073709551615")),
          keyable("DECIMAL(9,2)", "DECIMAL(24,4)", random -> random.nextInt(19) - 9 + ".05"),
          keyable(
              "DECIMAL(30,10)",
              "DECIMAL(32,10)",
              oneOf("0", "-0.0000000001", "99999999999999999999.9999999999", "-12.5")),
          keyable("FLOAT", "DOUBLE", oneOf("0", "1.2345678", "-3.4e38", "16777215")),
          keyable("DOUBLE", "DOUBLE", oneOf("0", "0.1", "-1e300", "4.9e-300")),
          keyable("BIT(11)", "BIT(20)", oneOf("0", "1", "1024", "2047")),
          keyable("YEAR", "YEAR", oneOf("0", "1901", "2024", "2155")),
          keyable(
              "DATE",
              "DATETIME",
              oneOf("'0000-00-00'", "'1000-01-01'", "'2020-00-15'", "'9999-12-31'")),
          keyable(
              "DATETIME(3)",
              "DATETIME(6)",
              oneOf("'0000-00-00 00:00:00'", "'1582-10-10 23:59:59.999'", "'2024-02-29 12:00:00'")),
          keyable(
              "TIMESTAMP(2)",
              "TIMESTAMP(6)",
              oneOf("'0000-00-00 00:00:00'", "'1970-01-01 00:00:01'", "'2038-01-19 03:14:07.5'")),
          keyable("TIME(2)", "TIME(5)", oneOf("'-838:59:59'", "'-00:00:00.25'", "'100:00:00.5'")),
          text("VARCHAR(8)", "VARCHAR(90)", ServerKind.chosen().adapt("utf8mb4_0900_ai_ci")),
          text("VARCHAR(8)", "VARCHAR(20)", "utf8mb4_general_ci"),
          text("VARCHAR(8)", "VARCHAR(9)", "utf8mb4_bin"),
          text("CHAR(6)", "CHAR(12)", "latin1_swedish_ci"),
          text("VARCHAR(6)", "VARCHAR(7)", "utf16_czech_ci"),
          keyable("BINARY(3)", "BINARY(5)", oneOf("X''", "X'00'", "X'FF0020'", "X'20'")),
          keyable("VARBINARY(5)", "VARBINARY(300)", oneOf("X''", "X'00'", "X'0000'", "X'80FF'")),
          keyable("ENUM('z','a','m')", "ENUM('z','a','m','b')", oneOf("'z'", "'a'", "'m'")),
          keyable("SET('x','y')", "SET('x','y','w')", oneOf("''", "'y'", "'x,y'")),
          new RandomType("TEXT", "LONGTEXT", false, oneOf("''", "'😀'", "REPEAT('é', 900)")),
          new RandomType("BLOB", "MEDIUMBLOB", false, oneOf("X''", "REPEAT(X'FE00', 700)")),
          new RandomType(
              "JSON",
              "JSON",
              false,
              oneOf(
                  "'null'",
                  "'[1, 2.0, \"é\"]'",
                  "JSON_OBJECT('a', 'some longer text', 'b', 1.50, 'pad', REPEAT('x', 99))")),
          new RandomType("POINT", "POINT", false, oneOf("POINT(0, 0)", "POINT(-1.5, 1e9)")));

  String value(Random random) {
    return values.apply(random);
  }

  RandomType widened() {
    return new RandomType(wider, wider, keyable, values);
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static RandomType keyable(String sql, String wider, Function<Random, String> values) {
    return new RandomType(sql, wider, true, values);
  }

  private static RandomType text(String sql, String wider, String collation) {
    return keyable(sql + " COLLATE " + collation, wider + " COLLATE " + collation, WORDS);
  }

  private static Function<Random, String> oneOf(String... literals) {
    return random -> pick(random, List.of(literals));
  }
}
