package io.mzmysql.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The command line: names of scenarios, and settings. */
public final class Benchmarks {
  private interface Action {
    void run(Bench bench) throws Exception;
  }

  private record Scenario(String name, String help, Action action) {}

  private static final List<Scenario> SCENARIOS =
      List.of(
          new Scenario("copy", "first copy, beside Debezium", CopyScenario::speed),
          new Scenario("backlog", "catching up, beside Debezium", BacklogScenario::run),
          new Scenario("disk", "files and heap, beside InnoDB", CopyScenario::room),
          new Scenario(
              "lookups", "keys, indexes and ranges, beside Connector/J", LookupScenario::run),
          new Scenario(
              "passthrough",
              "lookups and forwarded writes, beside Connector/J",
              LookupScenario::passthrough),
          new Scenario(
              "dashboards",
              "filter and group over one table, beside MySQL",
              bench ->
                  AnalyticsScenario.run(bench, "Dashboards", AnalyticsScenario.DASHBOARDS, false)),
          new Scenario(
              "tpch",
              "TPC-H, beside MySQL",
              bench -> AnalyticsScenario.run(bench, "TPC-H", Tpch.queries(), false)),
          new Scenario(
              "tpch-writes",
              "TPC-H, then again under a write load",
              bench -> AnalyticsScenario.run(bench, "TPC-H", Tpch.queries(), true)),
          new Scenario("replica", "copy and backlog, beside a replica", ReplicaScenario::run),
          new Scenario("modes", "GTIDs, file and offset, MariaDB and polling", ModesScenario::run),
          new Scenario("shapes", "other kinds of data, beside MySQL", ShapesScenario::run),
          new Scenario("steady", "reads and files over a long run of updates", SteadyScenario::run),
          new Scenario("latency", "commit to visible, beside a replica", LatencyScenario::run),
          new Scenario("startup", "new JVM to first row; needs Sakila", StartupScenario::run));

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    List<Scenario> chosen = new ArrayList<>();
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    for (String argument : args) {
      String[] parts = argument.split("=", 2);
      if (parts.length == 2) {
        settings.put(setting(parts[0]).orElseThrow(() -> unknown(argument)), parts[1]);
      } else {
        chosen.add(scenario(argument).orElseThrow(() -> unknown(argument)));
      }
    }
    if (chosen.isEmpty()) {
      System.out.print(usage());
    }
    Bench bench = new Bench(settings);
    for (Scenario scenario : chosen) {
      scenario.action.run(bench);
    }
  }

  private static Optional<Setting> setting(String key) {
    return Arrays.stream(Setting.values())
        .filter(each -> each.key().equalsIgnoreCase(key))
        .findAny();
  }

  private static Optional<Scenario> scenario(String name) {
    return SCENARIOS.stream().filter(each -> each.name.equalsIgnoreCase(name)).findAny();
  }

  private static IllegalArgumentException unknown(String argument) {
    return new IllegalArgumentException("Unknown argument " + argument + "\n" + usage());
  }

  private static String usage() {
    StringBuilder text = new StringBuilder("Usage: benchmarks/run SCENARIO... [NAME=VALUE...]\n\n");
    SCENARIOS.forEach(each -> text.append("  %-12s %s%n".formatted(each.name, each.help)));
    text.append('\n');
    for (Setting each : Setting.values()) {
      text.append("  %-24s %s%n".formatted(each.key() + "=" + each.fallback, each.help));
    }
    return text.toString();
  }
}
