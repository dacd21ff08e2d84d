package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.Token;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the statements that only MariaDB has, or has more forms of. */
final class MariaDbDdl {
  private final Tokens in;
  private final Session session;
  private final Supplier<List<Effect>> shared;
  private int start;

  /** The last parameter reads, from the cursor, a statement that MySQL has too. */
  MariaDbDdl(Tokens in, Session session, Supplier<List<Effect>> shared) {
    this.in = in;
    this.session = session;
    this.shared = shared;
  }

  List<Effect> statement() {
    if (in.accept("SET", "STATEMENT")) {
      while (!in.accept("FOR")) {
        in.next();
      }
    }
    start = in.mark();
    return switch (in.next().keyword()) {
      case "CREATE" -> create();
      case "ALTER" -> alter();
      case "DROP" -> drop();
      case "RENAME" -> in.acceptAny("TABLE", "TABLES") ? rename() : asInMySql();
      case "TRUNCATE" -> {
        in.accept("TABLE");
        yield List.of(new Effect.Truncate(table()));
      }
      default -> asInMySql();
    };
  }

  private List<Effect> asInMySql() {
    in.rewind(start);
    return shared.get();
  }

  private List<Effect> create() {
    boolean replaces = in.accept("OR", "REPLACE");
    if (in.accept("SEQUENCE")) {
      return sequence();
    }
    if (in.atAny("INDEX", "UNIQUE", "FULLTEXT", "SPATIAL")) {
      return createIndex(replaces);
    }
    if (replaces && in.accept("TABLE")) {
      return after(new Effect.DropTable(table()));
    }
    if (replaces && in.acceptAny("DATABASE", "SCHEMA")) {
      return after(new Effect.DropDatabase(session.nameCase().fold(Names.read(in))));
    }
    return asInMySql();
  }

  private List<Effect> after(Effect first) {
    return Stream.concat(Stream.of(first), asInMySql().stream()).toList();
  }

  private List<Effect> createIndex(boolean replaces) {
    String kind = in.at("INDEX") ? "" : in.next().keyword();
    in.expect("INDEX");
    String condition = in.accept("IF", "NOT", "EXISTS") ? "IF NOT EXISTS" : "";
    String name = Quote.name(Names.read(in));
    String algorithm = in.acceptAny("USING", "TYPE") ? "USING " + in.next().keyword() : "";
    in.expect("ON");
    TableName table = table();
    String parts = "(" + in.parenthesizedText() + ")";
    acceptWait();
    String drop = replaces ? "DROP INDEX IF EXISTS " + name + "," : "";
    String clauses =
        String.join(" ", drop, "ADD", kind, "INDEX", condition, name, algorithm, parts, rest());
    return ConditionalClauses.read(table, session.tokens(clauses), session);
  }

  private List<Effect> alter() {
    if (in.accept("SEQUENCE")) {
      return sequence();
    }
    boolean ignores = false;
    while (in.acceptAny("ONLINE", "IGNORE")) {
      ignores |= in.previous().is("IGNORE");
    }
    if (!in.accept("TABLE")) {
      return asInMySql();
    }
    in.accept("IF", "EXISTS");
    TableName table = table();
    if (in.at("CONVERT", "PARTITION") || in.at("CONVERT", "TABLE")) {
      throw new NotUnderstood("a partition that becomes a table, or the reverse");
    }
    List<Effect> effects = new ArrayList<>();
    if (ignores) {
      effects.add(new Effect.Reload(table, "ALTER IGNORE TABLE may have removed or changed rows"));
    }
    effects.addAll(ConditionalClauses.read(table, in, session));
    return effects;
  }

  private List<Effect> drop() {
    if (in.acceptAny("TABLE", "TABLES", "SEQUENCE")) {
      in.accept("IF", "EXISTS");
      return in.commaList(() -> new Effect.DropTable(table()));
    }
    if (!in.accept("INDEX")) {
      return asInMySql();
    }
    in.accept("IF", "EXISTS");
    String clause = "DROP INDEX IF EXISTS " + Quote.name(Names.read(in));
    in.expect("ON");
    return ConditionalClauses.read(table(), session.tokens(clause), session);
  }

  /** Under IF EXISTS, any of the renames may have been passed over. */
  private List<Effect> rename() {
    if (in.accept("IF", "EXISTS")) {
      throw new NotUnderstood("RENAME TABLE IF EXISTS");
    }
    return in.commaList(
        () -> {
          TableName from = table();
          in.expect("TO");
          return new Effect.Rename(from, table());
        });
  }

  /** A sequence is a table of one row, which is read again. */
  private List<Effect> sequence() {
    if (!in.accept("IF", "EXISTS")) {
      in.accept("IF", "NOT", "EXISTS");
    }
    return List.of(new Effect.Unknown(Set.of(table())));
  }

  /** A table's name, with how long to wait for its lock. */
  private TableName table() {
    TableName name = session.tableName(in);
    acceptWait();
    return name;
  }

  private void acceptWait() {
    if (in.acceptAny("WAIT", "NOWAIT") && in.previous().is("WAIT")) {
      in.next();
    }
  }

  private String rest() {
    Token first = in.peek();
    while (!in.atEnd()) {
      in.next();
    }
    return in.textFrom(first);
  }
}
