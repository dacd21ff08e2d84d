package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.command.Command;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.replication.lexer.Tokens;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads DESCRIBE, and the SHOW statements about the catalog and the server. */
public final class ShowCommands {
  private static final List<String> SERVER_LISTS =
      List.of(
          "ENGINES",
          "STORAGE ENGINES",
          "PLUGINS",
          "PRIVILEGES",
          "GRANTS FOR CURRENT_USER ( )",
          "GRANTS FOR CURRENT_USER",
          "GRANTS",
          "PROCEDURE STATUS",
          "FUNCTION STATUS",
          "GLOBAL STATUS",
          "SESSION STATUS",
          "STATUS");

  private ShowCommands() {}

  /** A statement's work, once the catalog is known. */
  private interface Answer {
    Rows from(Show show) throws SQLException;
  }

  /** Null if the statement is none of these. */
  public static @Nullable Command parse(Tokens in) {
    Answer answer = null;
    if (in.accept("SHOW")) {
      answer = in.accept("CREATE") ? create(in) : listing(in);
    } else if (in.acceptAny("DESCRIBE", "DESC", "EXPLAIN")
        && in.peek().isName()
        && !in.peek(1).is("=")) {
      answer = describe(in);
    }
    return answer == null ? null : command(answer);
  }

  private static Command command(Answer answer) {
    return (session, request) -> answer.from(new Show(session, request));
  }

  private static Answer describe(Tokens in) {
    Show.Name table = tableName(in);
    boolean filtered = !in.atEnd() && !in.at(";");
    ShowFilter filter = new ShowFilter(filtered ? in.nameOrString() : null, null);
    return show -> show.columns(table, false, filter);
  }

  private static @Nullable Answer create(Tokens in) {
    if (in.acceptAny("TABLE", "VIEW")) {
      boolean view = in.previous().is("VIEW");
      Show.Name table = tableName(in);
      return show -> show.createTable(table, view);
    }
    if (in.acceptAny("DATABASE", "SCHEMA")) {
      boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
      String database = in.name();
      return show -> show.createDatabase(database, ifNotExists);
    }
    if (in.acceptAny("PROCEDURE", "FUNCTION", "TRIGGER", "EVENT", "SEQUENCE")) {
      String kind = in.previous().keyword();
      Show.Name name = tableName(in);
      return show -> show.createProgram(kind, name);
    }
    return null;
  }

  private static @Nullable Answer listing(Tokens in) {
    boolean full = in.accept("FULL");
    if (in.acceptAny("COLUMNS", "FIELDS")) {
      Show.Name table = fromTable(in);
      ShowFilter filter = ShowFilter.parse(in);
      return show -> show.columns(table, full, filter);
    }
    if (in.acceptAny("INDEX", "INDEXES", "KEYS")) {
      Show.Name table = fromTable(in);
      ShowFilter filter = ShowFilter.parse(in);
      return show -> show.indexes(table, filter);
    }
    boolean status = in.accept("TABLE", "STATUS");
    if (status || in.accept("TABLES")) {
      String database = fromDatabase(in);
      ShowFilter filter = ShowFilter.parse(in);
      return show ->
          status ? show.tableStatus(database, filter) : show.tables(database, full, filter);
    }
    if (in.acceptAny("DATABASES", "SCHEMAS")) {
      ShowFilter filter = ShowFilter.parse(in);
      return show -> show.databases(filter);
    }
    if (in.accept("COLLATION")) {
      ShowFilter filter = ShowFilter.parse(in);
      return show -> show.collations(filter);
    }
    if (in.accept("CHARSET") || in.accept("CHARACTER", "SET")) {
      ShowFilter filter = ShowFilter.parse(in);
      return show -> show.characterSets(filter);
    }
    return ofServer(in);
  }

  private static @Nullable Answer ofServer(Tokens in) {
    if (in.acceptAny("TRIGGERS", "EVENTS")) {
      String what = in.previous().keyword();
      String database = fromDatabase(in);
      ShowFilter filter = ShowFilter.parse(in);
      return show -> show.ofDatabase(what, database, filter);
    }
    for (String what : SERVER_LISTS) {
      if (in.accept(what.split(" "))) {
        ShowFilter filter = what.endsWith("STATUS") ? ShowFilter.parse(in) : ShowFilter.NONE;
        return show -> show.ofServer(what, filter);
      }
    }
    return null;
  }

  private static Show.Name fromTable(Tokens in) {
    if (!in.accept("IN")) {
      in.expect("FROM");
    }
    Show.Name table = tableName(in);
    String database = fromDatabase(in);
    return database == null ? table : new Show.Name(database, table.table());
  }

  private static @Nullable String fromDatabase(Tokens in) {
    return in.acceptAny("FROM", "IN") ? in.name() : null;
  }

  private static Show.Name tableName(Tokens in) {
    String first = in.name();
    return in.accept(".") ? new Show.Name(first, in.name()) : new Show.Name(null, first);
  }
}
