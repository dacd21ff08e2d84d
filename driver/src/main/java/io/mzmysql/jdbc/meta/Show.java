package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.ServerLine;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.CreateTableText;
import io.mzmysql.replication.schema.DatabaseDefinition;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Zones;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one SHOW statement, with columns of information_schema under SHOW's labels. */
final class Show {
  /** A table's name as typed; a null database is the current one. */
  record Name(@Nullable String database, String table) {}

  private final Session session;
  private final Request request;
  private final Relations relations;
  private final SchemaLayouts layouts;
  private final ServerShow server;

  Show(Session session, Request request) throws SQLException {
    this.session = session;
    this.request = request;
    this.relations = Relations.of(session, request);
    this.layouts = new SchemaLayouts(session.nameCase());
    this.server = new ServerShow(session, request, relations);
  }

  /** A list of things that only the server has. */
  Rows ofServer(String what, ShowFilter filter) throws SQLException {
    return server.list(what, filter);
  }

  /** TRIGGERS or EVENTS. */
  Rows ofDatabase(String what, @Nullable String typedDatabase, ShowFilter filter)
      throws SQLException {
    String database = database(typedDatabase).name();
    return server.list(
        what + " FROM " + Quote.name(database), filter, namesTableOf(database, "Table"));
  }

  /** SHOW CREATE of a routine, a trigger, an event or a sequence. */
  Rows createProgram(String kind, Name name) throws SQLException {
    TableName full =
        kind.equals("SEQUENCE")
            ? relation(name).name()
            : new TableName(database(name.database()).name(), name.table());
    return server.list("CREATE " + kind + " " + full.sql(), ShowFilter.NONE);
  }

  Rows databases(ShowFilter filter) throws SQLException {
    var layout =
        new Layout<DatabaseDefinition>()
            .copy(filter.label("Database"), layouts.schemata(), "SCHEMA_NAME");
    return filter.apply(layout, relations.databases(), session, request);
  }

  Rows tables(@Nullable String typedDatabase, boolean full, ShowFilter filter) throws SQLException {
    String database = database(typedDatabase).name();
    var layout =
        new Layout<Relation>()
            .copy(filter.label("Tables_in_" + database), layouts.tables(), "TABLE_NAME");
    if (full) {
      layout.text("Table_type", Relation::type);
    }
    return filter.apply(layout, tablesOf(database), session, request);
  }

  Rows tableStatus(@Nullable String database, ShowFilter filter) throws SQLException {
    String name = database(database).name();
    String what = "TABLE STATUS FROM " + Quote.name(name);
    Rows told = isMariaDbsToTell() ? server.ask(what, filter, namesTableOf(name, "Name")) : null;
    if (told != null) {
      return told;
    }
    String labels =
        """
        Name=TABLE_NAME Engine Version Row_format Rows=TABLE_ROWS Avg_row_length Data_length
        Max_data_length Index_length Data_free Auto_increment Create_time Update_time Check_time
        Collation=TABLE_COLLATION Checksum Create_options Comment=TABLE_COMMENT
        """;
    return filter.apply(select(layouts.tables(), labels), tablesOf(name), session, request);
  }

  Rows columns(Name table, boolean full, ShowFilter filter) throws SQLException {
    Rows told = inMariaDbsWords(full ? "FULL COLUMNS" : "COLUMNS", relation(table), filter);
    if (told != null) {
      return told;
    }
    String labels =
        "Field=COLUMN_NAME Type=COLUMN_TYPE %s Null=IS_NULLABLE Key=COLUMN_KEY Default=COLUMN_DEFAULT Extra %s"
            .formatted(
                full ? "Collation=COLLATION_NAME" : "",
                full ? "Privileges Comment=COLUMN_COMMENT" : "");
    return filter.apply(
        select(layouts.columns(), labels), relation(table).columnFacts(), session, request);
  }

  Rows indexes(Name table, ShowFilter filter) throws SQLException {
    Rows told = inMariaDbsWords("INDEX", relation(table), filter);
    if (told != null) {
      return told;
    }
    String labels =
        """
        Table=TABLE_NAME Non_unique Key_name=INDEX_NAME Seq_in_index Column_name Collation
        Cardinality Sub_part Packed Null=NULLABLE Index_type Comment Index_comment
        Visible=IS_VISIBLE Expression
        """;
    return filter.apply(
        select(layouts.statistics(), labels), relation(table).indexParts(), session, request);
  }

  /** MariaDB has other columns and spellings. Null if it is away, or has other types for these. */
  private @Nullable Rows inMariaDbsWords(String what, Relation relation, ShowFilter filter)
      throws SQLException {
    return isMariaDbsToTell() && !relations.retypesColumns(relation.name())
        ? server.ask(
            what + " FROM " + relation.name().sql(),
            filter,
            row -> ServerRows.isServed(row, relation, relations))
        : null;
  }

  private boolean isMariaDbsToTell() {
    return session.context().settings().dialect().isMariaDb()
        && ServerLine.of(session.context()).sharesNames();
  }

  Rows collations(ShowFilter filter) throws SQLException {
    if (isMariaDbsToTell()) {
      return server.list("COLLATION", filter);
    }
    String labels =
        "Collation=COLLATION_NAME Charset=CHARACTER_SET_NAME Id Default=IS_DEFAULT Compiled=IS_COMPILED Sortlen Pad_attribute";
    Stream<Collation> all =
        Collation.all().stream()
            .sorted(Comparator.comparing(c -> c.name().toUpperCase(Locale.ROOT)));
    return filter.apply(select(layouts.collations(), labels), all, session, request);
  }

  Rows characterSets(ShowFilter filter) throws SQLException {
    if (isMariaDbsToTell()) {
      return server.list("CHARACTER SET", filter);
    }
    Layout<CharacterSet> source = layouts.characterSets();
    Layout<CharacterSet> layout =
        select(source, "Charset=CHARACTER_SET_NAME Description")
            .copy("Default collation", source, "DEFAULT_COLLATE_NAME")
            .copy("Maxlen", source, "MAXLEN");
    return filter.apply(layout, Arrays.stream(CharacterSet.values()), session, request);
  }

  Rows createTable(Name name, boolean mustBeView) throws SQLException {
    Relation relation = relation(name);
    ViewDefinition view = relation.view();
    if (view != null) {
      return createView(view);
    }
    TableDefinition table = relation.table();
    if (table == null) {
      throw SqlError.unsupported("SHOW CREATE for a table of information_schema");
    }
    if (mustBeView) {
      throw new SqlError(1347, "HY000", "'%s' is not VIEW".formatted(relation.name()));
    }
    ServerRows printed =
        relations.servesAllColumns(table.name())
            ? server.print("SHOW CREATE TABLE " + table.name().sql())
            : null;
    if (printed != null) {
      return server.rows(printed);
    }
    return oneRow(
        table.withColumns(table.columns().stream().map(this::inZone).toList()),
        new Layout<TableDefinition>()
            .text("Table", t -> t.name().table())
            .longText("Create Table", CreateTableText::of));
  }

  private ColumnDefinition inZone(ColumnDefinition column) {
    if (column.type().kind() == MySqlType.Kind.TIMESTAMP
        && column.defaultValue() instanceof ColumnDefault.Constant constant
        && constant.value() instanceof Long utc
        && utc != DateTimes.ZERO) {
      long local = Zones.toLocal(Zones.toInstant(utc, ZoneOffset.UTC), session.context().zone());
      return column.withDefault(new ColumnDefault.Constant(local));
    }
    return column;
  }

  private Rows createView(ViewDefinition view) throws SQLException {
    if (view.error() != null) {
      throw new SqlError(1142, "42000", view.error());
    }
    boolean isLocal = view.name().database().equals(session.database());
    Layout<ViewDefinition> layout =
        new Layout<ViewDefinition>()
            .text("View", v -> v.name().table())
            .add(
                "Create View",
                Layout.LONG_TEXT.withCollation(Collation.UTF8MB4_BIN),
                v -> isLocal ? ViewText.withoutOwnDatabase(v) : v.createStatement())
            .text("character_set_client", v -> v.properties().clientCharacterSet())
            .text("collation_connection", v -> v.collation().name());
    return oneRow(view, layout);
  }

  Rows createDatabase(String name, boolean ifNotExists) throws SQLException {
    DatabaseDefinition database = database(name);
    ServerRows printed =
        server.print(
            "SHOW CREATE DATABASE "
                + (ifNotExists ? "IF NOT EXISTS " : "")
                + Quote.name(database.name()));
    if (printed != null) {
      return server.rows(printed);
    }
    String statement =
        "CREATE DATABASE %s%s /*!40100 DEFAULT CHARACTER SET %s%s */"
            .formatted(
                ifNotExists ? "/*!32312 IF NOT EXISTS*/ " : "",
                Quote.name(database.name()),
                database.collation().characterSet(),
                CreateTableText.needsNaming(database.collation())
                    ? " COLLATE " + database.collation()
                    : "");
    return oneRow(
        database,
        new Layout<DatabaseDefinition>()
            .text("Database", DatabaseDefinition::name)
            .longText("Create Database", d -> statement));
  }

  private <R> Rows oneRow(R subject, Layout<R> layout) throws SQLException {
    return ShowFilter.NONE.apply(layout, Stream.of(subject), session, request);
  }

  /** Picks columns given as {@code Label=SOURCE}, or as a label that is its source's name. */
  private static <R> Layout<R> select(Layout<R> source, String labels) {
    Layout<R> layout = new Layout<>();
    for (String item : labels.strip().split("\\s+", -1)) {
      String[] names = item.split("=", 2);
      layout.copy(names[0], source, names[names.length - 1].toUpperCase(Locale.ROOT));
    }
    return layout;
  }

  /** Drops the rows that name a table which the mirror leaves out. */
  private Predicate<Map<String, @Nullable String>> namesTableOf(String database, String label) {
    Set<String> shown =
        tablesOf(database).map(table -> table.name().table()).collect(Collectors.toSet());
    return row -> !row.containsKey(label) || shown.contains(row.get(label));
  }

  private Stream<Relation> tablesOf(String database) {
    return relations.matching(name -> name.database().equals(database));
  }

  private DatabaseDefinition database(@Nullable String typed) {
    String name = resolve(new Name(typed, "")).database();
    return relations
        .databases()
        .filter(database -> database.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new SqlError(1049, "42000", "Unknown database '%s'".formatted(name)));
  }

  private Relation relation(Name typed) {
    database(typed.database());
    TableName name = resolve(typed);
    Relation relation =
        relations
            .matching(name::equals)
            .findFirst()
            .orElseThrow(
                () -> new SqlError(1146, "42S02", "Table '%s' doesn't exist".formatted(name)));
    if (relation.columns().isEmpty() && relation.error() != null) {
      throw new SqlError(1105, "HY000", "Cannot read " + name + ": " + relation.error());
    }
    return relation;
  }

  private TableName resolve(Name typed) {
    TableName name = session.tableName(typed.database(), typed.table());
    return name.database().equalsIgnoreCase(InformationSchema.NAME)
        ? new TableName(InformationSchema.NAME, name.table().toUpperCase(Locale.ROOT))
        : name;
  }
}
