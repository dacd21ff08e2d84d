package io.mzmysql.replication.schema;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.types.text.Collation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A view.
 *
 * @param select MySQL's own rewriting of the query. Read it with no sql_mode flags, with the view's
 *     database as the current one, and name its result columns after {@code columns}
 * @param collation that of its string literals
 * @param createStatement as SHOW CREATE VIEW prints it
 * @param error why it cannot be queried, with the remedy; the two texts are then empty
 */
public record ViewDefinition(
    TableName name,
    String select,
    List<ColumnDefinition> columns,
    Collation collation,
    String createStatement,
    Properties properties,
    @Nullable String error) {

  /** What information_schema.VIEWS tells beside the query. */
  public record Properties(
      String checkOption,
      boolean updatable,
      String definer,
      String securityType,
      String clientCharacterSet) {}

  public ViewDefinition {
    columns = List.copyOf(columns);
  }

  /** False if the view is sure not to read a table or view directly. */
  public boolean mayRead(TableName source) {
    return error != null || select.contains(Quote.name(source.table()));
  }
}
