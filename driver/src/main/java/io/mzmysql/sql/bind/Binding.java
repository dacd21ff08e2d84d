package io.mzmysql.sql.bind;

import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.expr.Expression;
import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.Parameter;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.Slot;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.function.Variables;
import io.mzmysql.sql.mariadb.MariaDb;
import io.mzmysql.sql.parse.Parser;
import io.mzmysql.sql.parse.Syntax;
import io.mzmysql.sql.tree.Definition;
import io.mzmysql.sql.tree.Query;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Binds one statement, and notes what the result depends on besides its tables and settings. */
public final class Binding {
  /** The most SELECTs in a statement, counting those of a view or a WITH once for each use. */
  public static final int MAX_SELECTS = 10_000;

  final Tables tables;
  final boolean queryWithFinal;
  final Instants instants;
  final VariableAssignments assignments;
  final ZeroDates zeroDates = new ZeroDates();
  final Labels labels = new Labels();
  final WholeTexts wholeTexts;
  private final SentBytes sentBytes = new SentBytes();

  /** The readers of the columns of stored tables, before any join changes them. */
  final Set<Supplier<Expression>> tableColumns = new HashSet<>();

  /** The slots of the constants that a derived table selects under an outer join. */
  final BitSet optionalConstants = new BitSet();

  private final Parser.Statement statement;
  private final SessionContext session;
  private final List<Argument> arguments;
  private final BitSet inlined = new BitSet();
  private boolean reusable = true;
  private int slotCount;
  private int selectCount;
  private int depth;

  /** With {@code queryWithFinal} off, FINAL applies only where the query says so. */
  public Binding(
      Parser.Statement statement,
      Tables tables,
      boolean queryWithFinal,
      SessionContext session,
      List<Argument> arguments) {
    this.tables = tables;
    this.queryWithFinal = queryWithFinal;
    this.session = session;
    this.arguments = arguments;
    instants = new Instants(session::zone);
    wholeTexts = new WholeTexts(session.settings());
    this.statement = statement;
    assignments = new VariableAssignments(this, session, statement.assigned(), statement.query());
  }

  public Query bind() {
    var environment =
        new Environment(this, session.database(), session.settings(), false, Names.NONE, Map.of());
    Rows rows = assignments.evaluated(new QueryBinder(environment).bind(statement.query()));
    if (!rows.isConstant() || !rows.values().stream().allMatch(value -> value.type().isText())) {
      // A statement that only works out the text of another sql_mode has to pass.
      Settings.requireSupported(session.settings().sqlMode());
    }
    List<Column> sent = rows.columns().stream().map(this::sent).toList();
    List<ResultColumn> columns = sent.stream().map(this::describe).toList();
    return new Query(
        rows.relation(), sent.stream().map(Column::value).toList(), columns, slotCount);
  }

  private Column sent(Column column) {
    Settings settings = session.settings();
    Column checked = column.map(value -> zeroDates.checked(value, settings.sqlMode()));
    return column.origin() == null || column.origin().table().isEmpty()
        ? checked.map(value -> MariaDb.sent(value, settings))
        : checked;
  }

  /** The parameters whose values, and not only their types, went into the tree. */
  public BitSet inlinedParameters() {
    return inlined;
  }

  /** Whether the tree rests on nothing that may change, as a variable's value or a lost server. */
  public boolean isReusable() {
    return reusable && statement.assigned().isEmpty();
  }

  /** The table as this session sees it at present. */
  VirtualTable seen(VirtualTable table) {
    VirtualTable seen = table.seenBy(session);
    reusable &= seen.equals(table);
    return seen;
  }

  /** The user variables to set before the first row is read. */
  public Map<String, Literal> initialVariables() {
    return assignments.initialValues();
  }

  /** Whether the tree is only good for the session's time zone. */
  public boolean dependsOnZone() {
    return instants.zoneMatters();
  }

  private ResultColumn describe(Column column) {
    Expression value = column.value();
    return new ResultColumn(
        column.name(), value.type(), value.nullable(), column.origin(), sentBytes.isPadded(value));
  }

  Slot slot(MySqlType type, boolean nullable) {
    return new Slot(slotCount++, type, nullable);
  }

  Slot slotFor(Expression value) {
    Slot slot = Slot.holding(slotCount++, value);
    wholeTexts.note(slot, value);
    sentBytes.note(slot, value);
    return slot;
  }

  Definition define(Expression value) {
    return labels.note(new Definition(slotFor(value), value));
  }

  /** A parameter whose value may change while the tree stays. */
  Expression parameter(int index) {
    return new Parameter(index, arguments.get(index).type());
  }

  /** A parameter as the literal that Connector/J would have sent in its place. */
  Literal inline(int index) {
    inlined.set(index);
    Argument argument = arguments.get(index);
    return Literal.of(argument.value(), argument.type());
  }

  Expression variable(Syntax.Variable variable) {
    reusable = false;
    String name = variable.name().toLowerCase(Locale.ROOT);
    if (!variable.system()) {
      return assignments.changes(name) ? assignments.read(name) : Variables.user(name, session);
    }
    String bare = name.replaceFirst("^(global|session|local)\\.", "");
    return Variables.system(bare, name.startsWith("global."), session);
  }

  String fold(String name) {
    return tables.nameCase().fold(name);
  }

  void countSelect() {
    if (++selectCount > MAX_SELECTS) {
      throw new SqlError(
          1473,
          "54001",
          "The statement has more than the limit of %d SELECTs. Split it up."
              .formatted(MAX_SELECTS));
    }
  }

  /** Runs a step that may lead back to itself. */
  <T> T nested(Supplier<T> step) {
    return nested(1, step);
  }

  /** A step that takes more of the stack counts as more levels. */
  <T> T nested(int levels, Supplier<T> step) {
    depth += levels;
    if (depth > Parser.MAX_DEPTH) {
      throw Parser.tooDeep();
    }
    T result = step.get();
    depth -= levels;
    return result;
  }
}
