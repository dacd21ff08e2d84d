package io.mzmysql.sql.expr;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.MySqlType.Kind;

/** How firmly a string holds on to its collation, firmest first. */
public enum Coercibility {
  EXPLICIT,
  NONE,
  IMPLICIT,
  SYSCONST,
  /** Only later MariaDBs have these two. */
  CAST,
  VARIABLE,
  COERCIBLE,
  NUMERIC,
  IGNORABLE;

  /** That of a column of the type. */
  public static Coercibility of(MySqlType type) {
    if (type.kind() == Kind.NULL) {
      return IGNORABLE;
    }
    return type.isNumeric() || type.isTemporal() || type.kind() == Kind.YEAR ? NUMERIC : IMPLICIT;
  }

  /** That of a literal of the type, or of text that a function makes up. */
  public static Coercibility ofLiteral(MySqlType type) {
    Coercibility column = of(type);
    return column == IMPLICIT && type.kind() != Kind.JSON ? COERCIBLE : column;
  }

  /** What COERCIBILITY() gives on MySQL. */
  public int number() {
    return firmerThan(CAST) ? ordinal() : ordinal() - 2;
  }

  boolean firmerThan(Coercibility other) {
    return compareTo(other) < 0;
  }
}
