package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.IndexDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.types.MySqlType;
import java.util.Locale;

/** The expressions of defaults, generated columns, checks and indexes, which are kept as text. */
public final class Expressions {
  private Expressions() {}

  /** Reads one in parentheses. Unless MySQL printed it, it is respelled for no sql_mode. */
  static String read(Tokens in, Session session) {
    String source = in.parenthesizedText();
    if (session.fromDictionary()) {
      return source;
    }
    Tokens tokens = session.tokens(source);
    StringBuilder text = new StringBuilder();
    for (int end = 0; !tokens.atEnd(); end = tokens.previous().end()) {
      Token token = tokens.next();
      text.append(token.start() > end ? " " : "");
      text.append(
          switch (token.kind()) {
            case QUOTED_NAME -> Quote.name(token.text());
            case STRING -> Quote.shown(token.text());
            default -> tokens.textFrom(token);
          });
    }
    return text.toString();
  }

  /** Whether an index part is a column, or an expression that uses it. */
  public static boolean uses(IndexDefinition.Part part, String column) {
    return part.functional() ? mention(part.text(), column) : part.isColumn(column);
  }

  /** Whether a column is virtual, and MySQL computes it in the time zone of whoever reads it. */
  public static boolean followsTimeZone(TableDefinition table, ColumnDefinition column) {
    return column.isVirtual() && usesTimeZone(table, column);
  }

  /** Whether a column is generated, and its value depends on the zone that it is computed in. */
  static boolean usesTimeZone(TableDefinition table, ColumnDefinition column) {
    ColumnDefinition.Generation generation = column.generation();
    if (generation == null) {
      return false;
    }
    String expression = generation.expression();
    return isTimestamp(column)
        || expression.toUpperCase(Locale.ROOT).contains("FROM_UNIXTIME")
        || table.columns().stream()
            .filter(input -> input.id() != column.id() && mention(expression, input.name()))
            .anyMatch(
                input ->
                    isTimestamp(input)
                        || (isBefore(table, input, column) && followsTimeZone(table, input)));
  }

  private static boolean isBefore(TableDefinition table, ColumnDefinition a, ColumnDefinition b) {
    return table.columns().indexOf(a) < table.columns().indexOf(b);
  }

  private static boolean isTimestamp(ColumnDefinition column) {
    return column.type().kind() == MySqlType.Kind.TIMESTAMP;
  }

  /** Whether a kept expression uses a column. */
  public static boolean mention(String expression, String column) {
    Tokens in = new Tokens(expression, SqlMode.NONE, Tokens.ANY_VERSION);
    while (!in.atEnd()) {
      Token token = in.next();
      if (token.isName() && !in.at("(") && NameCase.same(token.text(), column)) {
        return true;
      }
    }
    return false;
  }
}
