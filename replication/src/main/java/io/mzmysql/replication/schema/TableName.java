package io.mzmysql.replication.schema;

import io.mzmysql.replication.lexer.Quote;

/** The name of a table or view, already folded by the server's {@link NameCase}. */
public record TableName(String database, String table) implements Comparable<TableName> {
  /** The quoted, qualified name. */
  public String sql() {
    return Quote.name(database) + '.' + Quote.name(table);
  }

  @Override
  public int compareTo(TableName other) {
    int byDatabase = database.compareTo(other.database);
    return byDatabase != 0 ? byDatabase : table.compareTo(other.table);
  }

  @Override
  public String toString() {
    return database + '.' + table;
  }
}
