package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.scalar.Moment;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The one type of several alternatives: the branches of CASE, or a column of a UNION. */
public final class TypeMerger {
  /** A merged type, with the firmness of its collation. */
  public record Merged(MySqlType type, Coercibility coercibility) {}

  private static final List<Kind> INTEGERS =
      List.of(Kind.TINYINT, Kind.SMALLINT, Kind.MEDIUMINT, Kind.INT, Kind.BIGINT);

  private TypeMerger() {}

  /** The operation is named in the error for collations that do not mix. */
  public static Merged merge(List<Expression> alternatives, String operation, Settings settings) {
    List<MySqlType> types =
        alternatives.stream().map(Expression::type).filter(t -> t.kind() != Kind.NULL).toList();
    MySqlType type = types.isEmpty() ? MySqlType.NULL : withoutCollation(types);
    if (type != null) {
      boolean signed = type.kind() == Kind.DECIMAL && !settings.dialect().keepsUnsignedDecimals();
      return new Merged(signed ? type.withUnsigned(false) : type, Coercibility.of(type));
    }
    Collations.Derived derived = Collations.forResult(alternatives, operation, settings);
    boolean label = types.size() == 1 && types.get(0).isLabelled();
    Collation collation = derived.collation();
    return new Merged(
        label ? MySqlType.fixedChar(types.get(0).length(), collation) : string(types, collation),
        derived.coercibility());
  }

  private static @Nullable MySqlType withoutCollation(List<MySqlType> types) {
    MySqlType first = types.get(0);
    boolean oneKind = types.stream().allMatch(type -> type.kind() == first.kind());
    int scale = max(types, MySqlType::scale);
    if (types.stream().allMatch(MySqlType::isTemporal)) {
      return Moment.type(oneKind ? first.kind() : Kind.DATETIME, scale);
    }
    if (oneKind
        && List.of(Kind.JSON, Kind.YEAR, Kind.BIT, Kind.GEOMETRY, Kind.VECTOR)
            .contains(first.kind())) {
      return first
          .withZerofill(false)
          .withLength(types.stream().mapToLong(MySqlType::length).max().orElseThrow());
    }
    if (!types.stream().allMatch(Types::isNumber)) {
      return null;
    }
    if (types.stream().anyMatch(MySqlType::isFloatingPoint)) {
      MySqlType real = Types.real(scale);
      return mergesToFloat(types)
          ? MySqlType.FLOAT.withLength(real.length()).withScale(real.scale())
          : real;
    }
    return exact(types, scale);
  }

  /** MySQL's table is not symmetric: a BIGINT after a FLOAT leaves it a FLOAT. */
  private static boolean mergesToFloat(List<MySqlType> types) {
    List<Kind> kinds = types.stream().map(MySqlType::kind).toList();
    return Collections.disjoint(kinds, List.of(Kind.DOUBLE, Kind.DECIMAL, Kind.INT, Kind.BIT))
        && !kinds.subList(0, kinds.indexOf(Kind.FLOAT)).contains(Kind.BIGINT);
  }

  private static MySqlType exact(List<MySqlType> types, int scale) {
    int digits = max(types, Types::integerDigits);
    boolean unsigned = types.stream().allMatch(MySqlType::unsigned);
    int rank = max(types, type -> rank(type, unsigned));
    if (rank >= INTEGERS.size()) {
      return Types.decimal(digits + scale, scale).withUnsigned(unsigned);
    }
    Kind kind = INTEGERS.get(rank);
    return kind == Kind.BIGINT
        ? Types.integer(digits, unsigned)
        : MySqlType.integer(kind, unsigned);
  }

  /** The position of the narrowest integer type that holds the type; past them all for DECIMAL. */
  private static int rank(MySqlType type, boolean unsigned) {
    int rank =
        switch (type.kind()) {
          case DECIMAL -> INTEGERS.size();
          case BIT -> INTEGERS.indexOf(Kind.BIGINT);
          case YEAR -> 0;
          default -> INTEGERS.indexOf(type.kind());
        };
    return type.unsigned() && !unsigned && type.kind() != Kind.YEAR ? rank + 1 : rank;
  }

  private static MySqlType string(List<MySqlType> types, Collation collation) {
    long length = 0;
    for (MySqlType type : types) {
      int width = collation.isBinary() ? type.characterSet().maxBytes() : 1;
      length = Math.max(length, Types.characters(type) * width);
    }
    if (types.stream().anyMatch(TypeMerger::isFixed)
        && types.stream()
            .allMatch(
                type ->
                    isFixed(type)
                        || (Types.isNumber(type) && type.kind() != Kind.BIT)
                        || type.isTemporal()
                        || type.isLabelled())) {
      return MySqlType.fixedChar(length, collation);
    }
    if (types.stream().anyMatch(type -> type.kind() == Kind.TEXT || type.kind() == Kind.BLOB)) {
      return MySqlType.text(length * collation.characterSet().maxBytes(), collation);
    }
    return Types.string(length, collation);
  }

  private static boolean isFixed(MySqlType type) {
    return type.kind() == Kind.CHAR || type.kind() == Kind.BINARY;
  }

  private static int max(List<MySqlType> types, ToIntFunction<MySqlType> measure) {
    return types.stream().mapToInt(measure).max().orElseThrow();
  }
}
