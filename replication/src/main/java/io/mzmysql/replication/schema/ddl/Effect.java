package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.TableName;
import java.util.Set;

/** One thing that a logged statement did. Names may be of databases that are not mirrored. */
public sealed interface Effect
    permits CreateTable,
        AlterTable,
        Effect.CreateLike,
        Effect.DropTable,
        Effect.Truncate,
        Effect.Optimize,
        Effect.Rename,
        Effect.MaybeOrphaned,
        Effect.Reload,
        Effect.CreateDatabase,
        Effect.AlterDatabase,
        Effect.DropDatabase,
        Effect.ViewChanged,
        Effect.DropView,
        Effect.ProgramCreated,
        Effect.GrantsChanged,
        Effect.Savepoint,
        Effect.RollbackTo,
        Effect.Write,
        Effect.Unknown {

  /** See {@link TableDefinition#copyAs}. With {@code ifNotExists}, it may have done nothing. */
  record CreateLike(TableName name, boolean ifNotExists, TableName source) implements Effect {}

  /** The table may not have existed, and a view of that name stays. */
  record DropTable(TableName name) implements Effect {}

  record Truncate(TableName name) implements Effect {}

  /** InnoDB copies a table that has a FULLTEXT index, as the given statement would. */
  record Optimize(AlterTable asAlter) implements Effect {}

  /** Of a table or a view. Every table needs {@link TableDefinition#afterRename}. */
  record Rename(TableName from, TableName to) implements Effect {}

  /** The foreign keys that referred to a renamed table may still refer to its old name. */
  record MaybeOrphaned(TableName parent) implements Effect {}

  /** The rows of a table changed in a way that the binlog does not show. */
  record Reload(TableName name, String reason) implements Effect {}

  /** With {@code ifNotExists}, it may have done nothing. */
  record CreateDatabase(DatabaseDefinition database, boolean ifNotExists) implements Effect {}

  /** The default collation changed. */
  record AlterDatabase(DatabaseDefinition database) implements Effect {}

  record DropDatabase(String name) implements Effect {}

  /** A view was created or replaced. */
  record ViewChanged(TableName name) implements Effect {}

  /** The view may not have existed, and a table of that name stays. */
  record DropView(TableName name) implements Effect {}

  /** A trigger, function or procedure was created. */
  record ProgramCreated() implements Effect {}

  /** An account, role or grant changed. */
  record GrantsChanged() implements Effect {}

  /** The name is folded, so that equal savepoints have equal names. */
  record Savepoint(String name) implements Effect {}

  record RollbackTo(String name) implements Effect {}

  /**
   * Rows changed by a statement that was logged as text. Its triggers and stored functions, which
   * an account with only SELECT cannot see, may have written any other table.
   *
   * @param targets holds every table that it writes directly; empty if that is not known
   */
  record Write(Set<TableName> targets) implements Effect {}

  /**
   * A statement of an unknown kind.
   *
   * @param names whatever in it could name a table; empty if it may have touched any
   */
  record Unknown(Set<TableName> names) implements Effect {}
}
