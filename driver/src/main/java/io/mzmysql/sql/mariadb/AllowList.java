package io.mzmysql.sql.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.mzmysql.sql.expr.Expression;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The operations and operands for which the engine gives MariaDB's answers. */
final class AllowList {
  /** The kinds that each operand may have. The last entry holds for all further operands. */
  private record Signature(List<List<Operand>> places) {
    /** The first kind that fits each operand; fewer if one has none. */
    List<Operand> kindsOf(List<Expression> operands) {
      List<Operand> kinds = new ArrayList<>();
      for (int i = 0; i < operands.size(); i++) {
        Expression operand = operands.get(i);
        places.get(Math.min(i, places.size() - 1)).stream()
            .filter(kind -> kind.fits(operand))
            .findFirst()
            .ifPresent(kinds::add);
      }
      return kinds;
    }
  }

  private static final Map<String, List<Signature>> SIGNATURES = read();

  private AllowList() {}

  /**
   * The kinds as which the operands are allowed.
   *
   * @param unit that of a function such as DATE_ADD, or empty
   */
  static List<Operand> require(String operation, String unit, List<Expression> operands) {
    List<Signature> known = new ArrayList<>(signatures(operation));
    if (!unit.isEmpty()) {
      if (unit.contains("_")) {
        known.clear();
      }
      known.addAll(signatures(operation + " " + unit));
    }
    if (known.isEmpty()) {
      throw MariaDb.refusal((operation + " " + unit).strip());
    }
    for (Signature signature : known) {
      List<Operand> kinds = signature.kindsOf(operands);
      if (kinds.size() == operands.size()) {
        return kinds;
      }
    }
    String types = operands.stream().map(o -> o.type().name()).distinct().collect(joining(", "));
    throw MariaDb.refusal("%s with these operands (%s)".formatted(operation, types));
  }

  private static List<Signature> signatures(String operation) {
    return SIGNATURES.getOrDefault(operation.replace(' ', '-'), List.of());
  }

  private static Map<String, List<Signature>> read() {
    Map<String, List<Signature>> all = new HashMap<>();
    Map<String, List<Operand>> kinds = new HashMap<>();
    for (Operand kind : Operand.values()) {
      kinds.put(kind.name().toLowerCase(Locale.ROOT), List.of(kind));
    }
    for (String line : lines()) {
      String[] sides = line.split(" : ", 2);
      List<List<Operand>> places =
          Arrays.stream(sides[1].split(" +"))
              .map(
                  place ->
                      Arrays.stream(place.split("\\|"))
                          .flatMap(k -> requireNonNull(kinds.get(k), k).stream()))
              .map(Stream::toList)
              .toList();
      if (line.startsWith("let ")) {
        kinds.put(sides[0].substring("let ".length()), places.get(0));
        continue;
      }
      for (String operation : sides[0].split(" +", -1)) {
        all.computeIfAbsent(operation, key -> new ArrayList<>()).add(new Signature(places));
      }
    }
    return all;
  }

  private static List<String> lines() {
    try (var in = AllowList.class.getResourceAsStream("operations.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
