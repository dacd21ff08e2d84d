package io.mzmysql.jdbc.meta;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.mzmysql.replication.mirror.Catalog;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.VirtualTables;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.SqlError;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of {@code information_schema} that the mirror holds or fetches. The others are
 * refused.
 */
public final class InformationSchema {
  static final String NAME = "information_schema";

  private static final Map<NameCase, InformationSchema> INSTANCES = new ConcurrentHashMap<>();

  private final NameCase nameCase;
  private final SortedMap<String, VirtualTable> tables = new TreeMap<>();
  private final List<Relation> relations;

  private InformationSchema(NameCase nameCase) {
    this.nameCase = nameCase;
    SchemaLayouts layouts = new SchemaLayouts(nameCase);
    add("SCHEMATA", layouts.schemata(), Relations::databases);
    add("TABLES", layouts.tables(), Relations::all);
    add("COLUMNS", layouts.columns(), r -> r.all().flatMap(Relation::columnFacts));
    add("STATISTICS", layouts.statistics(), r -> r.all().flatMap(Relation::indexParts));
    add("VIEWS", layouts.views(), r -> r.all().flatMap(each -> Stream.ofNullable(each.view())));
    add("TABLE_CONSTRAINTS", layouts.tableConstraints(), InformationSchema::constraints);
    add(
        "KEY_COLUMN_USAGE",
        layouts.keyColumnUsage(),
        r -> constraints(r).flatMap(ConstraintFacts::keyColumns));
    add(
        "REFERENTIAL_CONSTRAINTS",
        layouts.referentialConstraints(),
        r -> constraints(r).filter(c -> c.foreignKey() != null));
    add(
        "CHECK_CONSTRAINTS",
        layouts.checkConstraints(),
        r -> constraints(r).filter(c -> c.check() != null));
    add("CHARACTER_SETS", layouts.characterSets(), r -> Arrays.stream(CharacterSet.values()));
    add("COLLATIONS", layouts.collations(), r -> Collation.all().stream());
    add(
        "COLLATION_CHARACTER_SET_APPLICABILITY",
        layouts.applicability(),
        r -> Collation.all().stream());
    tables.putAll(ServerTable.all(nameCase));
    relations = tables.keySet().stream().map(this::describe).toList();
  }

  static InformationSchema of(NameCase nameCase) {
    return INSTANCES.computeIfAbsent(nameCase, InformationSchema::new);
  }

  /** The family for the query engine. It is built when a query first names it. */
  public static VirtualTables tables(NameCase nameCase, Dialect dialect) {
    Map<ServerTable, ServerTable> newer = new ConcurrentHashMap<>();
    Map<String, VirtualTable> onMariaDb = new ConcurrentHashMap<>();
    return (database, name) -> {
      VirtualTable table = NAME.equalsIgnoreCase(database) ? of(nameCase).find(name) : null;
      if (table != null && dialect.isMariaDb()) {
        return onMariaDb.computeIfAbsent(
            name.toUpperCase(Locale.ROOT), upper -> new MariaDbTable(upper, table, nameCase));
      }
      return dialect == Dialect.MYSQL_9 && table instanceof ServerTable fetched
          ? newer.computeIfAbsent(fetched, ServerTable::inSeries9)
          : table;
    };
  }

  private VirtualTable find(String name) {
    VirtualTable table = tables.get(name.toUpperCase(Locale.ROOT));
    if (table == null) {
      throw SqlError.unsupported("the table information_schema." + name);
    }
    return table;
  }

  /** For what was read from MySQL, by the instance of the state or catalog that it belongs to. */
  static <K, V> Cache<K, V> briefCache() {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .weakKeys()
        .expireAfterWrite(Duration.ofSeconds(5))
        .build();
  }

  Stream<Relation> relations() {
    return relations.stream();
  }

  private static Stream<ConstraintFacts> constraints(Relations relations) {
    return relations.all().flatMap(relations::constraints);
  }

  private <R> void add(String name, Layout<R> layout, Function<Relations, Stream<R>> subjects) {
    tables.put(name, new Table<>(layout, subjects));
  }

  private Relation describe(String name) {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (VirtualTable.Column column : find(name).columns()) {
      columns.add(
          new ColumnDefinition(
              columns.size(),
              column.name(),
              column.type(),
              ColumnDefault.NULL,
              Set.of(),
              null,
              null,
              ""));
    }
    return new Relation(
        new TableName(NAME, name), "SYSTEM VIEW", null, columns, null, null, null, null);
  }

  private final class Table<R> implements VirtualTable {
    private final Layout<R> layout;
    private final Function<Relations, Stream<R>> subjects;

    /**
     * Tools ask for one table after another, and a correlated subquery reads again for each row.
     */
    private final Map<Catalog, SoftReference<List<@Nullable Object[]>>> computed =
        new WeakHashMap<>();

    private final Cache<Catalog, Map<Set<Integer>, List<@Nullable Object[]>>> filled = briefCache();

    Table(Layout<R> layout, Function<Relations, Stream<R>> subjects) {
      this.layout = layout;
      this.subjects = subjects;
    }

    @Override
    public List<Column> columns() {
      return layout.virtualColumns();
    }

    @Override
    public Iterable<@Nullable Object[]> rows(
        MirrorState state, SessionContext session, Set<Integer> read) {
      var recent =
          Objects.requireNonNull(filled.get(state.catalog(), catalog -> new ConcurrentHashMap<>()));
      List<@Nullable Object[]> rows = recent.get(read);
      if (rows == null) {
        rows = ServerValues.fill(ownRows(state), layout.columns(), read::contains, session);
        recent.put(read, rows);
      }
      return rows;
    }

    private synchronized List<@Nullable Object[]> ownRows(MirrorState state) {
      SoftReference<List<@Nullable Object[]>> held = computed.get(state.catalog());
      List<@Nullable Object[]> rows = held == null ? null : held.get();
      if (rows == null) {
        rows = layout.rows(subjects.apply(new Relations(state.catalog(), nameCase)));
        computed.put(state.catalog(), new SoftReference<>(rows));
      }
      return rows;
    }

    @Override
    public boolean describesCatalog() {
      return true;
    }
  }
}
