package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;

/**
 * Reads the text of SHOW CREATE TABLE. That text loses some things: it rounds a FLOAT default to
 * six digits, and prints {@code ?} for what utf8mb3 cannot hold. What may have suffered is
 * doubtful.
 */
public final class PrintedTable {

  private PrintedTable() {}

  /** Reads what a session in UTC with no sql_mode was shown. */
  public static TableDefinition parse(TableName name, String text, ServerFacts server)
      throws SQLException {
    Session session = Session.ofDictionary(name.database(), server);
    try {
      Tokens in = session.tokens(text);
      in.expect("CREATE", "TABLE");
      Names.read(in);
      return new CreateTable(name, false, in, session).parse(Collation.BINARY);
    } catch (NotUnderstood | SyntaxException e) {
      throw new SQLNonTransientException(
          "The definition of %s holds something that the mirror cannot read: %s. Leave it out with excludeTables."
              .formatted(name, e.getMessage()),
          "0A000",
          e);
    }
  }

  public static boolean hasDoubtfulLabels(MySqlType type) {
    return type.isLabelled()
        && type.labels().stream()
            .anyMatch(label -> label.contains("?") || label.contains("\uFFFD"));
  }

  public static boolean hasDoubtfulDefault(ColumnDefinition column) {
    if (!(column.defaultValue() instanceof ColumnDefault.Constant constant)
        || constant.value() == null) {
      return false;
    }
    Object value = constant.value();
    return switch (column.type().kind()) {
      case FLOAT -> !value.equals(0.0);
      case BINARY, VARBINARY -> ((byte[]) value).length > 0;
      case CHAR, VARCHAR -> ((String) value).contains("?");
      default -> hasDoubtfulLabels(column.type());
    };
  }

  static boolean isDoubtful(TableDefinition table) {
    return table.columns().stream()
        .anyMatch(c -> hasDoubtfulLabels(c.type()) || hasDoubtfulDefault(c));
  }
}
