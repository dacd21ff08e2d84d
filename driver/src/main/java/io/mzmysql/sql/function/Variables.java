package io.mzmysql.sql.function;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.expr.Coercibility;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.Types;
import java.util.Locale;

/** Variables, as the literals of their present values: a statement with one must be bound anew. */
public final class Variables {
  private static final Literal UNSET = Literal.of(null, MySqlType.varbinary(65_532));

  private static final MySqlType WIDEST_DECIMAL =
      MySqlType.decimal(MySqlType.MAX_DECIMAL_PRECISION, MySqlType.MAX_DECIMAL_SCALE);

  private Variables() {}

  /** {@code @name}. */
  public static Literal user(String name, SessionContext session) {
    Literal held = session.userVariables().getOrDefault(name.toLowerCase(Locale.ROOT), UNSET);
    MySqlType type = held.type();
    Object value = held.value();
    if (value == null) {
      return new Literal(
          null,
          type.kind() == Kind.NULL ? MySqlType.blob(MySqlType.MEDIUM_BYTES) : type,
          Coercibility.IMPLICIT);
    }
    if (Types.isIntegral(type) || type.isNumeric()) {
      return Literal.of(value, widened(type));
    }
    if (Types.holdsBytes(type)) {
      return new Literal(value, MySqlType.blob(MySqlType.MEDIUM_BYTES), Coercibility.IMPLICIT);
    }
    Collation collation =
        type.isTemporal() ? CharacterSet.LATIN1.defaultCollation() : type.collation();
    return new Literal(
        ValueText.of(value, type),
        MySqlType.text(MySqlType.MEDIUM_BYTES, collation),
        session.settings().dialect().ofVariables());
  }

  /** {@code @@name}. */
  public static Literal system(String name, boolean global, SessionContext session) {
    Literal held = session.systemVariable(name.toLowerCase(Locale.ROOT), global);
    return held.type().isText()
        ? new Literal(held.value(), held.type(), Coercibility.SYSCONST)
        : held;
  }

  /** The type in which a variable holds a number. */
  public static MySqlType widened(MySqlType type) {
    if (Types.isIntegral(type)) {
      return type.unsigned() ? MySqlType.BIGINT_UNSIGNED : MySqlType.BIGINT;
    }
    return type.isFloatingPoint() ? Types.real(MySqlType.FLOATING) : WIDEST_DECIMAL;
  }
}
