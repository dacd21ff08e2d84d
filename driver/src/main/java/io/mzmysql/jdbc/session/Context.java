package io.mzmysql.jdbc.session;

import io.mzmysql.sql.expr.Literal;
import io.mzmysql.sql.expr.SessionContext;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.TimeNames;
import java.nio.charset.Charset;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session as a statement sees it. A later SET or USE does not change rows still being read. */
record Context(
    Variables variables,
    Settings settings,
    Supplier<ZoneRules> zoneRules,
    @Nullable Charset resultsEncoding,
    @Nullable String database,
    Map<String, Literal> userVariables)
    implements SessionContext {

  @Override
  public ZoneRules zone() {
    return zoneRules.get();
  }

  @Override
  public @Nullable ZoneRules zoneNamed(String name) {
    return variables.zones().named(name);
  }

  @Override
  public TimeNames timeNames(String locale) {
    return variables.extras().timeNames(locale);
  }

  @Override
  public void requireFunction(String name) {
    variables.extras().requireFunction(name);
  }

  @Override
  public String user() {
    return variables.facts().user();
  }

  @Override
  public String account() {
    return variables.facts().account();
  }

  @Override
  public String version() {
    return variables.facts().version();
  }

  @Override
  public long connectionId() {
    return variables.connectionId();
  }

  @Override
  public Literal systemVariable(String name, boolean global) {
    return VariableTypes.literal(name, variables.value(name, global));
  }

  @Override
  public long foundRows() {
    return variables.foundRows.get();
  }

  @Override
  public void foundRows(long count) {
    variables.foundRows.set(count);
  }
}
