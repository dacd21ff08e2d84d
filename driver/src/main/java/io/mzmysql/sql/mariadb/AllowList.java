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
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operations and operands for which the engine gives MariaDB's answers. */
final class AllowList {
  /** The kinds that each operand may have. The last entry holds for all further operands. */
  private record Signature(List<List<Operand>> places) {
    boolean fits(List<Expression> operands) {
      return IntStream.range(0, operands.size())
          .allMatch(
              i ->
                  places.get(Math.min(i, places.size() - 1)).stream()
                      .anyMatch(kind -> kind.fits(operands.get(i))));
    }
  }

  private static final Map<String, List<Signature>> SIGNATURES = read();

  private AllowList() {}

  /** The unit is that of a function such as DATE_ADD, or empty. */
  static void require(String operation, String unit, List<Expression> operands) {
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
    if (known.stream().noneMatch(signature -> signature.fits(operands))) {
      String types = operands.stream().map(o -> o.type().name()).distinct().collect(joining(", "));
      throw MariaDb.refusal("%s with these operands (%s)".formatted(operation, types));
    }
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
