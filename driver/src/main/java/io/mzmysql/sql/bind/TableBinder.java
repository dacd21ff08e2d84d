package io.mzmysql.sql.bind;

import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.NameCase;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.schema.ViewDefinition;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.ResultColumn.Origin;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.Comparison;
import io.mzmysql.sql.expr.Comparisons;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.parse.TableSyntax;
import io.mzmysql.sql.tree.Relation.Join;
import io.mzmysql.sql.tree.Relation.Read;
import io.mzmysql.sql.tree.Relation.TableScan;
import io.mzmysql.sql.tree.Relation.VirtualScan;
import io.mzmysql.store.Visibility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Binds one name in a FROM clause. */
final class TableBinder {
  private static final MySqlType SIGN_TYPE = MySqlType.integer(MySqlType.Kind.TINYINT, false);

  private final Environment environment;
  private final Binding binding;
  private final TableSyntax.Named syntax;
  private final String alias;
  private final List<Column> columns = new ArrayList<>();
  private final Map<Integer, Slot> named = new HashMap<>();
  private final Map<Integer, Slot> inUtc = new HashMap<>();

  TableBinder(Environment environment, TableSyntax.Named syntax) {
    this.environment = environment;
    this.binding = environment.binding();
    this.syntax = syntax;
    this.alias = syntax.alias() == null ? syntax.name() : syntax.alias();
  }

  /** To MySQL, the last word of {@code FROM t final} is an alias, so it stays usable as one. */
  From bind(boolean optional) {
    From table = resolve(optional);
    if (!syntax.forcedFinal() || syntax.alias() != null) {
      return table;
    }
    From.Source source = table.sources().get(0);
    List<String> aliases = List.of(alias, "final", "FINAL");
    return From.of(
        new From.Source(source.database(), aliases, source.nameCase(), source.columns()),
        table.join());
  }

  private boolean isFinal() {
    return syntax.forcedFinal() || environment.alwaysFinal();
  }

  private From resolve(boolean optional) {
    Environment.CommonTable common =
        syntax.database() == null
            ? environment.commonTables().get(binding.fold(syntax.name()))
            : null;
    if (common != null) {
      return common.reference(alias, optional);
    }
    Tables.Entry entry =
        binding.tables.find(syntax.database(), syntax.name(), environment.database());
    if (entry instanceof Tables.Stored stored) {
      return stored(stored.table(), optional);
    }
    if (entry instanceof Tables.View view) {
      return binding.nested(() -> view(view.definition(), optional));
    }
    if (entry instanceof Tables.Virtual virtual) {
      return virtual(virtual.name(), binding.seen(virtual.table()));
    }
    String database = syntax.database() == null ? environment.database() : syntax.database();
    throw database == null
        ? new SqlError(1046, "3D000", "No database selected")
        : new SqlError(
            1146, "42S02", "Table '%s.%s' doesn't exist".formatted(database, syntax.name()));
  }

  private From stored(MirroredTable table, boolean optional) {
    TableName name = table.name();
    if (!table.isRunning()) {
      throw table.error() == null
          ? new SqlError(1412, "HY000", "Table definition has changed, please retry transaction")
          : new SqlError(1194, "HY000", "Cannot read %s: %s".formatted(name, table.error()));
    }
    var zoned = new ZonedColumns(environment, table.knownLayout(), columns, optional);
    for (MirroredColumn column : table.knownLayout().served()) {
      ColumnDefinition definition = column.definition();
      boolean serial = definition.has(ColumnDefinition.Attribute.AUTO_INCREMENT);
      columns.add(
          new Column(
              column.name(),
              zoned.reader(
                  column, reader(column, table.knownLayout().columns().get(column.position()))),
              definition.visible(),
              false,
              new Origin(name.database(), name.table(), alias, column.name(), serial)));
    }
    for (ColumnDefinition column : table.knownLayout().unserved()) {
      columns.add(
          new Column(column.name(), () -> refuseExcluded(name, column), false, false, null));
    }
    columns.forEach(column -> binding.tableColumns.add(column.reader()));
    addHidden(table, "_sign", reader(Read.SIGN, SIGN_TYPE, false));
    addHidden(table, "_version", reader(Read.VERSION, MySqlType.BIGINT, false));
    return From.of(source(name, binding.tables.nameCase()), () -> scan(table));
  }

  private static Expression refuseExcluded(TableName table, ColumnDefinition column) {
    throw new SqlError(
        1054,
        "42S22",
        "Unknown column '%s': the mirror of %s leaves it out. Check excludeColumns, the grants and any CREATE TABLE."
            .formatted(column.name(), table));
  }

  private void addHidden(MirroredTable table, String usualName, Supplier<Expression> reader) {
    String name = usualName;
    while (table.knownLayout().definition().column(name).isPresent()) {
      name = "_" + name;
    }
    columns.add(new Column(name, reader, false, false, null));
  }

  /** Naming {@code _version} turns FINAL off, and naming {@code _sign} the filter on it. */
  private Join scan(MirroredTable table) {
    boolean unasked =
        Objects.requireNonNullElse(table.knownLayout().queryWithFinal(), binding.queryWithFinal);
    boolean latestOnly = isFinal() || (unasked && !named.containsKey(Read.VERSION));
    boolean withDeleted = named.containsKey(Read.SIGN);
    if (latestOnly) {
      Visibility visibility = withDeleted ? Visibility.LATEST : Visibility.LIVE;
      return Join.of(new TableScan(table, alias, reads(), visibility));
    }
    Expression sign = reader(Read.SIGN, SIGN_TYPE, false).get();
    Join history = Join.of(new TableScan(table, alias, reads(), Visibility.HISTORY));
    Expression inserted = Comparisons.compare(Comparison.Operator.EQUAL, sign, Literal.of(1));
    return withDeleted ? history : history.where(List.of(inserted));
  }

  private From virtual(TableName name, VirtualTable table) {
    for (VirtualTable.Column column : table.columns()) {
      var origin = new Origin(name.database(), name.table(), alias, column.name(), false);
      Supplier<Expression> reader = reader(columns.size(), column.type(), column.nullable());
      columns.add(
          new Column(
              column.name(), reader, true, !environment.settings().dialect().isMariaDb(), origin));
    }
    return From.of(
        source(name, NameCase.INSENSITIVE), () -> Join.of(new VirtualScan(table, alias, reads())));
  }

  private From view(ViewDefinition view, boolean optional) {
    if (view.error() != null) {
      throw new SqlError(1356, "HY000", "Cannot read %s: %s".formatted(view.name(), view.error()));
    }
    Settings settings = environment.settings().withCollation(view.collation());
    var inner =
        new Environment(binding, view.name().database(), settings, isFinal(), Names.NONE, Map.of());
    Rows rows = new QueryBinder(inner).bind(binding.tables.parse(view).query());
    if (view.createStatement().startsWith("CREATE ALGORITHM=TEMPTABLE")) {
      rows = new Rows(rows.relation(), rows.columns(), false);
    }
    List<String> names = view.columns().stream().map(ColumnDefinition::name).toList();
    return new DerivedTable(binding, rows, names).asView(view.name(), alias, optional);
  }

  private Supplier<Expression> reader(MirroredColumn column, MirroredColumn storedColumn) {
    MySqlType stored = storedColumn.type();
    if (column.type().equals(stored)) {
      return reader(storedColumn);
    }
    boolean nullable = column.definition().nullable();
    // Read as a DATETIME, a TIMESTAMP stays in UTC, as it does in a column that is stored as text.
    boolean zoned = stored.kind() == MySqlType.Kind.TIMESTAMP;
    Supplier<Expression> value =
        reader(column.position(), zoned ? MySqlType.dateTime(stored.scale()) : stored, nullable);
    return () -> new ColumnText(value.get(), column.type());
  }

  private Supplier<Expression> reader(int position, MySqlType type, boolean nullable) {
    return () ->
        named.computeIfAbsent(
            position, key -> binding.zeroDates.column(binding.slot(type, nullable)));
  }

  private Supplier<Expression> reader(MirroredColumn column) {
    MySqlType type = column.type();
    Supplier<Expression> reader = reader(column.position(), type, column.definition().nullable());
    if (type.kind() != MySqlType.Kind.TIMESTAMP) {
      return reader;
    }
    Supplier<Slot> utc =
        () ->
            inUtc.computeIfAbsent(
                column.position(), key -> binding.slot(MySqlType.dateTime(type.scale()), true));
    return () -> {
      var slot = (Slot) reader.get();
      binding.instants.offer(slot, utc);
      return slot;
    };
  }

  private List<Read> reads() {
    named.values().forEach(binding.instants::keep);
    var reads = new ArrayList<Read>(named.size() + inUtc.size());
    named.forEach((position, slot) -> reads.add(new Read(slot, position)));
    inUtc.forEach((position, slot) -> reads.add(new Read(slot, position)));
    return reads;
  }

  private From.Source source(TableName name, NameCase nameCase) {
    return new From.Source(name.database(), List.of(alias), nameCase, columns);
  }
}
