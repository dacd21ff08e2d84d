package io.mzmysql.jdbc.session;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.types.text.CharacterSet;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.upstream.ServerFacts;
import io.mzmysql.sql.expr.Settings;
import io.mzmysql.sql.expr.SqlError;
import io.mzmysql.sql.expr.scalar.Zones;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which session variables may be set, to what, and how MySQL then shows them. */
final class VariableRules {
  /** They govern writes, locks, the network or the optimizer, never a query's answer. */
  private static final Pattern WITHOUT_EFFECT =
      Pattern.compile(
          "(net|innodb|optimizer|session_track|auto_increment|binlog)_.*|.*_timeout|.*_buffer_size|"
              + "foreign_key_checks|unique_checks|sql_notes|sql_warnings|sql_log_bin|sql_log_off|"
              + "sql_big_selects|sql_buffer_result|sql_require_primary_key|big_tables|profiling|"
              + "tmp_table_size|max_heap_table_size|max_error_count|long_query_time|"
              + "default_(tmp_)?storage_engine|information_schema_stats_expiry|"
              + "eq_range_index_dive_limit|range_optimizer_max_mem_size|sql_safe_updates");

  private VariableRules() {}

  /** The variables that an assignment changes, with their new text. */
  static Map<String, String> check(
      String name, @Nullable String value, String present, ServerFacts server) {
    if (name.equals("character_set_results")) {
      // Results reach the application as Java strings, so they are never converted.
      return Map.of(name, value == null ? "" : characterSet(value).sqlName());
    }
    if (value == null) {
      throw wrongValue(name, "NULL");
    }
    return switch (name) {
      case "collation_connection" -> connection(collation(value));
      case "character_set_connection" -> connection(server.defaultCollation(characterSet(value)));
      case "max_statement_time" -> statementTime(name, value);
      case "sql_mode" -> Map.of(name, sqlMode(value, server.isMariaDb()));
      default -> Map.of(name, text(name, value, present));
    };
  }

  /** MariaDB's limit, in seconds. */
  private static Map<String, String> statementTime(String name, String value) {
    if (!value.matches("\\d{1,6}(\\.\\d{1,6})?")) {
      throw wrongValue(name, value);
    }
    var seconds = new BigDecimal(value);
    BigDecimal millis = seconds.movePointRight(3).setScale(0, RoundingMode.CEILING);
    return Map.of(
        name, seconds.setScale(6).toPlainString(), "max_execution_time", millis.toPlainString());
  }

  static Map<String, String> connection(Collation collation) {
    if (collation.isBinary()) {
      throw SqlError.unsupported("binary as the connection's character set");
    }
    return Map.of(
        "collation_connection",
        collation.name(),
        "character_set_connection",
        collation.characterSet().sqlName());
  }

  private static String text(String name, String value, String present) {
    return switch (name) {
      case "time_zone" -> zone(value);
      case "autocommit", "transaction_read_only" -> flag(name, value);
      case "transaction_isolation" ->
          Isolation.named(value).orElseThrow(() -> wrongValue(name, value)).label();
      case "character_set_client" -> characterSet(value).sqlName();
      case "div_precision_increment" -> number(name, value, 0, 30);
      case "block_encryption_mode" -> cipherMode(name, value);
      case "default_week_format" -> number(name, value, 0, 7);
      case "sql_select_limit" -> selectLimit(name, value);
      case "group_concat_max_len" -> number(name, value, 4, Long.MAX_VALUE);
      case "max_execution_time", "cte_max_recursion_depth" ->
          number(name, value, 0, Integer.MAX_VALUE);
      default ->
          other(name, VariableTypes.isBoolean(name, present) ? flag(name, value) : value, present);
    };
  }

  private static String other(String name, String value, String present) {
    if (value.equalsIgnoreCase(present)) {
      return present;
    }
    if (!WITHOUT_EFFECT.matcher(name).matches()) {
      throw SqlError.unsupported("changing the variable " + name);
    }
    return value;
  }

  private static String zone(String value) {
    ZoneId zone = Zones.parse(value);
    if (zone == null) {
      return value.equalsIgnoreCase(ServerZones.SYSTEM) ? ServerZones.SYSTEM : value;
    }
    return zoneName(zone);
  }

  static String zoneName(ZoneId zone) {
    return zone.equals(ZoneOffset.UTC) ? "+00:00" : zone.getId();
  }

  private static String sqlMode(String value, boolean mariaDb) {
    SqlMode mode;
    try {
      mode =
          value.matches("\\d+")
              ? new SqlMode(Long.parseLong(value), mariaDb)
              : SqlMode.parse(value, mariaDb);
    } catch (IllegalArgumentException e) {
      throw wrongValue("sql_mode", value);
    }
    Settings.requireSupported(mode);
    return mode.toString();
  }

  private static String cipherMode(String name, String value) {
    String mode = value.toLowerCase(Locale.ROOT);
    if (!mode.matches("aes-(128|192|256)-(ecb|cbc|cfb1|cfb8|cfb128|ofb)")) {
      throw wrongValue(name, value);
    }
    return mode;
  }

  private static String selectLimit(String name, String value) {
    String limit =
        value.equals(Long.toUnsignedString(-1)) ? value : number(name, value, 0, Long.MAX_VALUE);
    if (limit.equals("0")) {
      throw SqlError.unsupported("sql_select_limit = 0");
    }
    return limit;
  }

  private static String flag(String name, String value) {
    return switch (value.toUpperCase(Locale.ROOT)) {
      case "1", "ON", "TRUE" -> "ON";
      case "0", "OFF", "FALSE" -> "OFF";
      default -> throw wrongValue(name, value);
    };
  }

  /** MySQL moves a number that is out of range to the nearest bound. */
  private static String number(String name, String value, long least, long most) {
    if (!value.matches("-?\\d{1,20}")) {
      throw new SqlError(1232, "42000", "Incorrect argument type to variable '%s'".formatted(name));
    }
    return new BigInteger(value)
        .max(BigInteger.valueOf(least))
        .min(BigInteger.valueOf(most))
        .toString();
  }

  static CharacterSet characterSet(String name) {
    return CharacterSet.named(name)
        .orElseThrow(
            () -> new SqlError(1115, "42000", "Unknown character set: '%s'".formatted(name)));
  }

  static Collation collation(String name) {
    return Collation.named(name)
        .orElseThrow(() -> new SqlError(1273, "HY000", "Unknown collation: '%s'".formatted(name)));
  }

  private static SqlError wrongValue(String name, String value) {
    return new SqlError(
        1231, "42000", "Variable '%s' can't be set to the value of '%s'".formatted(name, value));
  }
}
