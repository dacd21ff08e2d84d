package io.mzmysql.jdbc.session;

import io.mzmysql.jdbc.mount.SessionSources;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.sql.expr.Dialect;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Zones;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A session's system variables: MySQL's global values, under those that the session has set. Each
 * {@code check} method refuses a wrong assignment, or gives the step that makes it.
 */
public final class Variables {
  private static final AtomicLong CONNECTION_IDS = new AtomicLong();

  /** Variables that MySQL has, but whose values the mirror cannot know. */
  private static final Set<String> UNKEPT =
      Set.of(
          "timestamp",
          "gtid_next",
          "gtid_owned",
          "gtid_purged",
          "rand_seed1",
          "rand_seed2",
          "statement_id",
          "external_user",
          "proxy_user",
          "in_transaction",
          "last_gtid");

  /** MariaDB's names for variables, with MySQL's. */
  private static final Map<String, String> MYSQL_NAMES =
      Map.of(
          "tx_isolation",
          "transaction_isolation",
          "tx_read_only",
          "transaction_read_only",
          "max_recursive_iterations",
          "cte_max_recursion_depth");

  final FoundRows foundRows = new FoundRows();
  private final ServerFacts facts;
  private final ServerLine server;
  private final ServerZones zones;
  private final ServerExtras extras;
  private final Consumer<Set<String>> onChange;
  private final long connectionId = CONNECTION_IDS.incrementAndGet();
  private final Map<String, String> assigned =
      new HashMap<>(
          Map.of(
              "autocommit",
              "ON",
              "character_set_results",
              "",
              "last_insert_id",
              "0",
              "identity",
              "0",
              "insert_id",
              "0",
              "sql_log_bin",
              "ON"));

  /** Variables that only the session or the mirror knows, and that keep changing. */
  private final Map<String, Supplier<String>> computed;

  Variables(
      ServerFacts facts,
      SessionSources sources,
      Map<String, Supplier<String>> computed,
      Consumer<Set<String>> onChange) {
    server = new ServerLine(sources);
    extras = new ServerExtras(server);
    zones = new ServerZones(facts, server, sources.url());
    this.facts = facts;
    this.computed = computed;
    this.onChange = onChange;
    assigned.put("pseudo_thread_id", Long.toString(connectionId));
  }

  ServerFacts facts() {
    return facts;
  }

  ServerLine server() {
    return server;
  }

  ServerExtras extras() {
    return extras;
  }

  ServerZones zones() {
    return zones;
  }

  long connectionId() {
    return connectionId;
  }

  /** The text of a variable, as SHOW VARIABLES gives it. */
  String value(String name, boolean global) {
    Supplier<String> changing = computed.get(name);
    String value = changing != null ? changing.get() : global ? null : assigned.get(name);
    value = value != null ? value : facts.variables().get(name);
    if (value == null && UNKEPT.contains(name)) {
      throw SqlError.unsupported("the variable " + name);
    }
    if (value == null) {
      throw new SqlError(1193, "HY000", "Unknown system variable '%s'".formatted(name));
    }
    return value;
  }

  public String value(String name) {
    return value(name, false);
  }

  public SortedMap<String, String> all(boolean global) {
    SortedMap<String, String> all = new TreeMap<>(facts.variables());
    computed.forEach((name, value) -> all.put(name, value.get()));
    all.putAll(global ? Map.of() : assigned);
    return all;
  }

  public Runnable check(String name, @Nullable String value) {
    if (name.equals("time_zone") && value != null && zones.named(value) == null) {
      throw new SqlError(1298, "HY000", "Unknown or incorrect time zone: '%s'".formatted(value));
    }
    if (name.equals("lc_time_names") && value != null) {
      return assign(Map.of(name, extras.locale(value)));
    }
    String checked = facts.isMariaDb() ? MYSQL_NAMES.getOrDefault(name, name) : name;
    return assign(VariableRules.check(checked, value, value(checked), facts));
  }

  /** Sets {@code time_zone} to a zone of Java's, which the server need not know. */
  public void forceZone(ZoneId zone) {
    boolean named = Zones.parse(zone.getId()) != null;
    assign(Map.of("time_zone", VariableRules.zoneName(named ? zone : zone.normalized()))).run();
  }

  public Runnable checkDefault(String name) {
    return check(name, facts.variables().getOrDefault(name, value(name)));
  }

  /** SET NAMES; null stands for DEFAULT. */
  public Runnable checkNames(@Nullable String characterSetName, @Nullable String collationName) {
    CharacterSet set = clientSet(characterSetName);
    Collation collation =
        collationName == null
            ? facts.defaultCollation(set)
            : VariableRules.collation(collationName);
    if (collation.characterSet() != set) {
      throw new SqlError(
          1253,
          "42000",
          "COLLATION '%s' is not valid for CHARACTER SET '%s'".formatted(collation, set));
    }
    return assignCharacterSets(set, collation);
  }

  /** SET CHARACTER SET; null stands for DEFAULT. */
  public Runnable checkCharacterSet(@Nullable String name) {
    return assignCharacterSets(
        clientSet(name), VariableRules.collation(value("collation_database")));
  }

  private CharacterSet clientSet(@Nullable String name) {
    return VariableRules.characterSet(name != null ? name : value("character_set_client", true));
  }

  private Runnable assignCharacterSets(CharacterSet client, Collation connection) {
    Map<String, String> values = new HashMap<>(VariableRules.connection(connection));
    values.put("character_set_client", client.sqlName());
    values.put("character_set_results", client.sqlName());
    return assign(values);
  }

  private Runnable assign(Map<String, String> values) {
    return () -> {
      assigned.putAll(values);
      if (facts.isMariaDb()) {
        MYSQL_NAMES.forEach(
            (own, name) -> assigned.compute(own, (key, old) -> values.getOrDefault(name, old)));
      }
      onChange.accept(values.keySet());
    };
  }

  Settings settings() {
    return new Settings(
        SqlMode.parse(value("sql_mode"), facts.isMariaDb()),
        facts.meaningOf(VariableRules.collation(value("collation_connection"))),
        facts.isMariaDb() ? defaultCollations() : Map.of(),
        Integer.parseInt(value("div_precision_increment")),
        new BigInteger(value("group_concat_max_len"))
            .min(BigInteger.valueOf(Long.MAX_VALUE))
            .longValue(),
        Integer.parseInt(value("default_week_format")),
        value("lc_time_names"),
        Dialect.of(facts.versionNumber(), facts.isMariaDb()));
  }

  private Map<CharacterSet, Collation> defaultCollations() {
    return Arrays.stream(CharacterSet.values())
        .collect(Collectors.toMap(set -> set, facts::defaultCollation));
  }

  long selectLimit() {
    return Math.max(0, Long.parseUnsignedLong(value("sql_select_limit")));
  }

  Supplier<ZoneRules> zone() {
    return zones.ofSession(value("time_zone"));
  }

  ZoneId zoneId() {
    return zones.id(value("time_zone"));
  }
}
