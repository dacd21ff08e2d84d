package io.mzmysql.replication.schema;

/** A CHECK constraint. The mirror only reports it. */
public record CheckConstraint(String name, String expression, boolean enforced) {
  /** What follows the table's name in the names that MySQL makes up. */
  public static final String NAME_INFIX = "_chk_";

  public CheckConstraint withName(String newName) {
    return new CheckConstraint(newName, expression, enforced);
  }
}
