package io.mzmysql.sql.expr;

import java.nio.charset.Charset;
import java.time.Instant;
import java.time.zone.ZoneRules;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of a connection that statements can see. */
public interface SessionContext {
  Settings settings();

  /**
   * The session's {@code time_zone}.
   *
   * @throws SqlError if its rules were never read, and MySQL is lost
   */
  ZoneRules zone();

  /** What the server would convert the text of results to; null if it sends text as it is. */
  default @Nullable Charset resultsEncoding() {
    return null;
  }

  /** The zone of an offset or a name, as CONVERT_TZ reads it; null if the server has none. */
  @Nullable ZoneRules zoneNamed(String name);

  /** The server's names of months and days in a locale. */
  TimeNames timeNames(String locale);

  /** Fails as MySQL does if the server lacks a function of one string that a component supplies. */
  void requireFunction(String name);

  /** The clock, read once at the start of each statement. */
  default Instant now() {
    return Instant.now();
  }

  @Nullable String database();

  /** What USER() gives: {@code name@host}. */
  String user();

  /** What CURRENT_USER() gives: the account that the login matched. */
  String account();

  /** The upstream server's version. */
  String version();

  long connectionId();

  /**
   * The present value of {@code @@name}; the name is in lower case.
   *
   * @throws SqlError if there is no such variable
   */
  Literal systemVariable(String name, boolean global);

  /** The session's {@code @name} variables, by lower-case name. The map is mutable. */
  Map<String, Literal> userVariables();

  /** What FOUND_ROWS() gives. */
  long foundRows();

  /** Notes how many rows a query with SQL_CALC_FOUND_ROWS found. */
  void foundRows(long count);
}
