package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.binlog.QueryEvent;
import io.mzmysql.replication.lexer.SyntaxException;
import io.mzmysql.replication.lexer.Token.Kind;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Tells what a logged statement did. */
public final class Ddl {
  /** What can be created, altered and dropped without any effect on tables or on access. */
  private static final String[] HARMLESS_OBJECTS = {
    "EVENT",
    "FUNCTION",
    "AGGREGATE",
    "PACKAGE",
    "PROCEDURE",
    "TRIGGER",
    "LIBRARY",
    "SERVER",
    "TABLESPACE",
    "UNDO",
    "LOGFILE",
    "INSTANCE",
    "RESOURCE",
    "TEMPORARY"
  };

  /** Tokens take many times the memory of their text. Longer statements are bulk writes. */
  private static final int MAX_STATEMENT_BYTES = 1 << 20;

  private static final Pattern WRITE =
      Pattern.compile(
          "(?is)\\s*+(?>/\\*(?!!).*?\\*/\\s*+){0,9}(?:INSERT|REPLACE|UPDATE|DELETE)\\b");

  private static final List<Effect> HARMLESS = List.of();
  private static final List<Effect> GRANTS_CHANGED = List.of(new Effect.GrantsChanged());

  private final Tokens in;
  private final Session session;

  private Ddl(Tokens in, Session session) {
    this.in = in;
    this.session = session;
  }

  /** The effects in the order in which they happened; none for a harmless statement. */
  public static List<Effect> effects(QueryEvent event, ServerFacts server) {
    if (event.text().length > MAX_STATEMENT_BYTES) {
      String head = new String(event.text(), 0, MAX_STATEMENT_BYTES, StandardCharsets.ISO_8859_1);
      return List.of(
          WRITE.matcher(head).lookingAt()
              ? new Effect.Write(Set.of())
              : new Effect.Unknown(Set.of()));
    }
    Session session = Session.of(event, server);
    Tokens in;
    try {
      in = session.tokens(session.client().decode(event.text()));
    } catch (SyntaxException e) {
      return List.of(new Effect.Unknown(Set.of()));
    }
    Ddl ddl = new Ddl(in, session);
    try {
      List<Effect> effects =
          session.mariaDb()
              ? new MariaDbDdl(in, session, ddl::statement).statement()
              : ddl.statement();
      if (event.threadSpecific() && effects.stream().anyMatch(Ddl::mayBeOfTemporaryTable)) {
        return ddl.touchesItsNames();
      }
      boolean mayBePartial =
          event.errorCode() != 0 && effects.stream().noneMatch(Effect.Write.class::isInstance);
      return mayBePartial && !effects.isEmpty() ? ddl.unknown() : effects;
    } catch (SyntaxException | NotUnderstood e) {
      return ddl.unknown();
    }
  }

  /** Only CREATE and DROP say so when a temporary table hides the real one of the same name. */
  private static boolean mayBeOfTemporaryTable(Effect effect) {
    return effect instanceof AlterTable
        || effect instanceof Effect.Truncate
        || effect instanceof Effect.CreateLike;
  }

  private List<Effect> unknown() {
    in.rewind(0);
    boolean namesTables = in.peek(1).is("TABLE") || in.peek(1).is("TABLES");
    return namesTables ? touchesItsNames() : List.of(new Effect.Unknown(Set.of()));
  }

  private List<Effect> touchesItsNames() {
    in.rewind(0);
    return List.of(new Effect.Unknown(Names.tablesUntil(in, session)));
  }

  private List<Effect> statement() {
    return switch (in.next().keyword()) {
      case "CREATE" -> create();
      case "ALTER" -> alter();
      case "DROP" -> drop();
      case "RENAME" -> in.at("USER") ? GRANTS_CHANGED : ended(tables(this::rename));
      case "TRUNCATE" -> {
        in.accept("TABLE");
        yield ended(List.of(new Effect.Truncate(session.tableName(in))));
      }
      case "REPAIR" -> repair();
      case "GRANT", "REVOKE" -> GRANTS_CHANGED;
      case "SET" -> in.atAny("PASSWORD", "DEFAULT") ? GRANTS_CHANGED : unknown();
      case "FLUSH" -> mentions("PRIVILEGES") ? GRANTS_CHANGED : HARMLESS;
      case "OPTIMIZE" -> tables(this::optimize);
      case "ANALYZE", "RELEASE", "INSTALL", "UNINSTALL" -> HARMLESS;
      case "SAVEPOINT" -> ended(List.of(new Effect.Savepoint(savepoint())));
      case "ROLLBACK" -> {
        in.expect("TO");
        in.accept("SAVEPOINT");
        yield ended(List.of(new Effect.RollbackTo(savepoint())));
      }
      case "INSERT", "REPLACE" -> insert();
      case "UPDATE" -> write("SET");
      case "DELETE" -> write("WHERE");
      case "LOAD" -> mentions("TABLE") && in.accept("TABLE") ? insert() : unknown();
      case "WITH" -> write();
      case "SELECT", "DO", "CALL" -> List.of(new Effect.Write(Set.of()));
      default -> unknown();
    };
  }

  private List<Effect> create() {
    in.accept("OR", "REPLACE");
    if (in.accept("TABLE")) {
      return createTable();
    }
    if (in.acceptAny("DATABASE", "SCHEMA")) {
      boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
      String name = databaseName();
      Collation collation = databaseOptions().resolve(session.serverCollation());
      return List.of(
          new Effect.CreateDatabase(new DatabaseDefinition(name, collation), ifNotExists));
    }
    if (in.atAny("INDEX", "UNIQUE", "FULLTEXT")
        || in.at("SPATIAL", "INDEX")
        || in.at("VECTOR", "INDEX")) {
      IndexClause index = new IndexClause(in, session, "");
      AlterClauses clauses = onTable();
      clauses.added.add(index.readParts(in));
      return clauses.read(in);
    }
    return viewOrOtherObject(true);
  }

  private List<Effect> createTable() {
    boolean ifNotExists = in.accept("IF", "NOT", "EXISTS");
    TableName name = session.tableName(in);
    if (in.accept("LIKE") || in.accept("(", "LIKE")) {
      TableName source = session.tableName(in);
      in.accept(")");
      return ended(List.of(new Effect.CreateLike(name, ifNotExists, source)));
    }
    return List.of(new CreateTable(name, ifNotExists, in, session));
  }

  private List<Effect> alter() {
    if (in.accept("TABLE")) {
      return new AlterClauses(session.tableName(in), session).read(in);
    }
    if (!in.acceptAny("DATABASE", "SCHEMA")) {
      return viewOrOtherObject(false);
    }
    boolean unnamed =
        in.atAny("DEFAULT", "CHARACTER", "CHAR", "COLLATE", "READ")
            || in.peek(1).is("=")
            || in.peek(1).kind() == Kind.STRING;
    String name = unnamed ? session.nameCase().fold(session.database()) : databaseName();
    CollationClauses clauses = databaseOptions();
    return clauses.isEmpty()
        ? HARMLESS
        : List.of(
            new Effect.AlterDatabase(
                new DatabaseDefinition(name, clauses.resolve(Collation.BINARY))));
  }

  private List<Effect> drop() {
    if (in.acceptAny("TABLE", "TABLES", "VIEW")) {
      Function<TableName, Effect> effect =
          in.previous().is("VIEW") ? Effect.DropView::new : Effect.DropTable::new;
      in.accept("IF", "EXISTS");
      List<Effect> effects = in.commaList(() -> effect.apply(session.tableName(in)));
      in.acceptAny("RESTRICT", "CASCADE");
      return ended(effects);
    }
    if (in.acceptAny("DATABASE", "SCHEMA")) {
      in.accept("IF", "EXISTS");
      return ended(List.of(new Effect.DropDatabase(databaseName())));
    }
    if (in.accept("INDEX")) {
      String index = Names.read(in);
      AlterClauses clauses = onTable();
      clauses.keys.dropIndex(index);
      return clauses.read(in);
    }
    return viewOrOtherObject(false);
  }

  private AlterClauses onTable() {
    in.expect("ON");
    return new AlterClauses(session.tableName(in), session);
  }

  private List<Effect> viewOrOtherObject(boolean creating) {
    if (in.accept("ALGORITHM", "=")) {
      in.next();
    }
    if (in.accept("DEFINER", "=")) {
      in.next();
      if (!in.accept("(", ")") && in.at(Kind.USER_VARIABLE)) {
        in.next();
      }
    }
    if (in.accept("SQL", "SECURITY")) {
      in.next();
    }
    if (in.accept("JSON")) {
      in.accept("RELATIONAL");
      in.expect("DUALITY");
    }
    if (in.accept("VIEW")) {
      in.accept("IF", "NOT", "EXISTS");
      return List.of(new Effect.ViewChanged(session.tableName(in)));
    }
    if (creating && in.atAny("TRIGGER", "FUNCTION", "PROCEDURE", "AGGREGATE")) {
      return List.of(new Effect.ProgramCreated());
    }
    if (in.atAny("USER", "ROLE")) {
      return GRANTS_CHANGED;
    }
    return in.atAny(HARMLESS_OBJECTS) || in.at("SPATIAL", "REFERENCE") ? HARMLESS : unknown();
  }

  private String databaseName() {
    return session.nameCase().fold(Names.read(in));
  }

  private CollationClauses databaseOptions() {
    CollationClauses clauses = new CollationClauses(session);
    while (true) {
      in.accept("DEFAULT");
      if (in.acceptAny("ENCRYPTION", "COMMENT") || in.accept("READ", "ONLY")) {
        in.accept("=");
        in.next();
      } else if (!clauses.accept(in)) {
        in.expectEnd();
        return clauses;
      }
    }
  }

  private List<Effect> tables(Supplier<Effect> item) {
    if (!in.accept("TABLES")) {
      in.expect("TABLE");
    }
    return in.commaList(item);
  }

  private Effect rename() {
    TableName from = session.tableName(in);
    in.expect("TO");
    return new Effect.Rename(from, session.tableName(in));
  }

  private Effect optimize() {
    TableName name = session.tableName(in);
    return new Effect.Optimize(new AlterTable(name, session, new AlterClauses(name, session)));
  }

  private List<Effect> repair() {
    return tables(
        () -> new Effect.Reload(session.tableName(in), "REPAIR TABLE may have removed rows"));
  }

  private String savepoint() {
    String name = Names.read(in);
    boolean accentsCount =
        session.server().isMariaDb() && session.server().versionNumber() >= 11_05_00;
    return accentsCount ? NameCase.INSENSITIVE.fold(name) : NameCase.unaccented(name);
  }

  private List<Effect> insert() {
    in.acceptAny("LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY");
    in.accept("IGNORE");
    in.accept("INTO");
    return List.of(new Effect.Write(Set.of(session.tableName(in))));
  }

  private List<Effect> write(String... endOfTables) {
    return List.of(new Effect.Write(Names.tablesUntil(in, session, endOfTables)));
  }

  private boolean mentions(String keyword) {
    while (!in.atEnd() && !in.at(keyword)) {
      in.next();
    }
    return !in.atEnd();
  }

  private List<Effect> ended(List<Effect> effects) {
    in.expectEnd();
    return effects;
  }
}
