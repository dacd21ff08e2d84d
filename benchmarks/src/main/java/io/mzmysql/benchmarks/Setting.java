package io.mzmysql.benchmarks;

import io.mzmysql.testkit.MySqlServer;
import java.util.Locale;

/** What a run can be told, as {@code name=value}. */
enum Setting {
  TLS("off,on", "TLS modes to time"),
  PEERS("true", "false times the mirror alone; answers are still checked"),
  ROWS("500000", "rows in each of the four sysbench tables"),
  TRANSACTIONS("200000", "transactions in the backlog, of four row changes each"),
  LOOKUPS("50000", "lookups in a timed round"),
  SCALE("0.1", "TPC-H scale factor"),
  QUERIES("", "numbers of the queries or shapes to run, as 1,6,9; all if empty"),
  SIZE("200000", "about how many rows each of the other shapes has"),
  MINUTES("20", "length of the steady run"),
  ROUNDS("3", "timed rounds, of which the median counts"),
  TIMEOUT("120", "seconds after which a query is given up"),
  RATE("1000", "transactions per second of a write load"),
  PORT("", "port of a MySQL on this machine to use; data that it holds from a run is used again"),
  USER(MySqlServer.USER, "account on that server"),
  PASSWORD(MySqlServer.PASSWORD, "its password"),
  WORK("target/work", "folder for the contenders' files"),
  DRIVER("../driver/target/mzmysql-all.jar", "class path of the mirror"),
  OPTIONS("", "URL options for the mirror, as a=1&b=2"),
  JVM("", "flags for the mirror's JVM, separated by spaces");

  final String fallback;
  final String help;

  Setting(String fallback, String help) {
    this.fallback = fallback;
    this.help = help;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
