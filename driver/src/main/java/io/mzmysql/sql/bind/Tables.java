package io.mzmysql.sql.bind;

import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.parse.Parser;
import org.jspecify.annotations.Nullable;

/** What the names in a FROM clause stand for. */
public interface Tables {
  /** What a name stands for. */
  sealed interface Entry {}

  record Stored(MirroredTable table) implements Entry {}

  record View(ViewDefinition definition) implements Entry {}

  record Virtual(TableName name, VirtualTable table) implements Entry {}

  /** The rule for the names of databases, tables and their aliases. */
  NameCase nameCase();

  /**
   * Looks up a name as typed.
   *
   * @param database its qualifier, if it has one
   * @param current the database of a name that has none
   */
  @Nullable Entry find(@Nullable String database, String name, @Nullable String current);

  Parser.Statement parse(ViewDefinition view);
}
