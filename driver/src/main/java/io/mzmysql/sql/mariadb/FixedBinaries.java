package io.mzmysql.sql.mariadb;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.FixedBinary;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.function.Arguments;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What operations make of operands of the types UUID, INET4 and INET6. */
final class FixedBinaries {
  /** Text beside such a value becomes one, or else NULL. */
  private static final Set<String> KEEP_THE_TYPE =
      Set.of(
          "BETWEEN",
          "CASE",
          MariaDb.MERGE,
          "COALESCE",
          "IFNULL",
          "NULLIF",
          "GREATEST",
          "LEAST",
          "MIN",
          "MAX",
          "COUNT",
          "IS NULL",
          "ISNULL");

  /** These take the value's bytes. */
  private static final Set<String> OF_BYTES =
      Set.of("HEX", "TO_BASE64", "CAST AS BINARY", "INET6_NTOA");

  private FixedBinaries() {}

  static List<Expression> convert(String operation, List<Expression> operands, Settings settings) {
    FixedBinary form =
        operands.stream()
            .map(operand -> operand.type().collation().fixedBinary())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (form == null) {
      return operands;
    }
    if (operation.equals(MariaDb.COMPARISON) || operation.equals("IN")) {
      return operands.stream()
          .map(
              operand ->
                  operand.type().isBinary()
                      ? ofBytes(operand, form, settings)
                      : value(operand, form, settings))
          .toList();
    }
    if (KEEP_THE_TYPE.contains(operation) || operation.equals("IF")) {
      return operands.stream().map(operand -> value(operand, form, settings)).toList();
    }
    return operands.stream()
        .map(
            operand ->
                !operand.type().isFixedBinary()
                    ? operand
                    : OF_BYTES.contains(operation)
                        ? bytes(operand, form, settings)
                        : text(operand, settings))
        .toList();
  }

  /** An operand that is no text stays as it is, for the allow-list to judge. */
  static Expression value(Expression operand, FixedBinary form, Settings settings) {
    if (!operand.type().isText() || operand.type().collation() == form.collation()) {
      return operand;
    }
    if (operand.type().isFixedBinary()) {
      throw MariaDb.refusal("mixing %s with %s".formatted(form.sqlName(), operand.type().name()));
    }
    boolean mapsIpv4 = form == FixedBinary.INET6 && settings.dialect() != Dialect.MARIADB_10;
    return new Arguments("CAST AS " + form, List.of(operand), settings)
        .nullable()
        .coercibility(Coercibility.IMPLICIT)
        .returns(
            MySqlType.fixedBinary(form),
            v -> form.canonical(mapsIpv4 ? mapped(v.text(0)) : v.text(0)));
  }

  private static String mapped(String address) {
    return FixedBinary.INET4.parse(address) == null ? address : "::ffff:" + address;
  }

  private static Expression ofBytes(Expression operand, FixedBinary form, Settings settings) {
    return new Arguments("bytes as " + form, List.of(operand), settings)
        .bytes()
        .coercibility(Coercibility.IMPLICIT)
        .returns(
            MySqlType.fixedBinary(form),
            v -> {
              String text =
                  v.bytes(0).length == form.size() ? form.canonical(form.text(v.bytes(0))) : null;
              if (text == null) {
                throw MariaDb.refusal(
                    "comparing %s with bytes that are none".formatted(form.sqlName()));
              }
              return text;
            });
  }

  private static Expression bytes(Expression operand, FixedBinary form, Settings settings) {
    return new Arguments("bytes", List.of(operand), settings)
        .returns(MySqlType.varbinary(form.size()), v -> form.parse(v.text(0)));
  }

  /** Like that of a number, the text gives way to any other collation. */
  private static Expression text(Expression operand, Settings settings) {
    MySqlType type =
        MySqlType.varchar(operand.type().length(), CharacterSet.LATIN1.defaultCollation());
    return new Arguments("text", List.of(operand), settings)
        .coercibility(Coercibility.NUMERIC)
        .returns(type, v -> v.text(0));
  }
}
