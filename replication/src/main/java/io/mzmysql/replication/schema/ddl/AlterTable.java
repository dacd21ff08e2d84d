package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;

/** ALTER TABLE, CREATE INDEX or DROP INDEX. A new name for the table is a separate effect. */
public final class AlterTable implements Effect {
  private final TableName name;
  private final Session session;
  private final AlterClauses clauses;

  AlterTable(TableName name, Session session, AlterClauses clauses) {
    this.name = name;
    this.session = session;
    this.clauses = clauses;
  }

  public TableName name() {
    return name;
  }

  /** What a column is called afterwards. It is known even when the rest is not understood. */
  public String newColumnName(String oldName) {
    return clauses.columns.newName(oldName);
  }

  public boolean namesEngine() {
    return clauses.namesEngine();
  }

  /** Whether OPTIMIZE TABLE in this session copies a table row by row. */
  public boolean copiesToOptimize(TableDefinition table) {
    return table.hasOldUuids()
        || (table.options().isInnoDb()
            && (Algorithm.copiesAlways(session.server())
                || table.indexes().stream()
                    .anyMatch(index -> index.kind() == IndexDefinition.Kind.FULLTEXT)));
  }

  /** Whether an empty table may have rows afterwards. */
  public boolean importsRows() {
    return clauses.importsRows();
  }

  /** Applies the statement to the table as it was. */
  public Altered apply(TableDefinition old) {
    try {
      session.requireExactText();
      if (!old.isComplete()) {
        throw new NotUnderstood("a table of which the account sees only some columns");
      }
      TableDefinition next = clauses.applyTo(old);
      boolean copied = clauses.algorithm().mayCopy(old, next, session);
      return new RowEffects(old, next, session, copied).judge(clauses.rowChange());
    } catch (NotUnderstood e) {
      return new Altered(null, "ALTER TABLE with " + e.getMessage());
    }
  }
}
