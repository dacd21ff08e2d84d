package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.jdbc.url.Options;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.expr.LikePattern;
import java.sql.SQLException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the name arguments of DatabaseMetaData as Connector/J does: null is any, quotes are off.
 */
final class NameFilters {
  private final Session session;

  NameFilters(Session session) {
    this.session = session;
  }

  Predicate<TableName> table(@Nullable String catalog, @Nullable String table) throws SQLException {
    if (table == null) {
      throw JdbcErrors.illegal("Table not specified.");
    }
    String wanted = session.nameCase().fold(unquoted(table));
    return inCatalog(catalog).and(name -> session.nameCase().fold(name.table()).equals(wanted));
  }

  Predicate<TableName> tables(@Nullable String catalog, @Nullable String pattern)
      throws SQLException {
    Predicate<String> like = like(pattern, Layout.name(session.nameCase()));
    return inCatalog(catalog).and(name -> like.test(name.table()));
  }

  static Predicate<String> like(@Nullable String pattern, MySqlType type) {
    if (pattern == null || pattern.equals("%")) {
      return name -> true;
    }
    String text = unquoted(pattern);
    boolean plain = text.indexOf('%') < 0 && text.indexOf('_') < 0;
    return new LikePattern(text, plain ? "" : "\\", type.collation())::matches;
  }

  private Predicate<TableName> inCatalog(@Nullable String catalog) throws SQLException {
    if (catalog == null) {
      boolean current = session.options().get(Options.NULL_DATABASE_IS_CURRENT);
      return name -> !current || name.database().equals(session.database());
    }
    String database = session.nameCase().fold(unquoted(catalog));
    return name -> name.database().equals(database);
  }

  private static String unquoted(String name) {
    boolean quoted = name.length() > 1 && name.startsWith("`") && name.endsWith("`");
    return quoted ? name.substring(1, name.length() - 1).replace("``", "`") : name;
  }
}
