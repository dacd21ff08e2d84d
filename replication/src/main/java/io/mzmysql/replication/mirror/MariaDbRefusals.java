package io.mzmysql.replication.mirror;

import io.mzmysql.replication.lexer.Quote;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.types.MySqlType;
import java.util.Optional;

/** The tables that only MariaDB can have and that cannot be mirrored. */
final class MariaDbRefusals {
  /** Reserved words, which need no parentheses. */
  private static final String[] CLOCKS = {
    "CURRENT_DATE",
    "CURRENT_TIME",
    "CURRENT_TIMESTAMP",
    "CURRENT_USER",
    "LOCALTIME",
    "LOCALTIMESTAMP",
    "UTC_DATE",
    "UTC_TIME",
    "UTC_TIMESTAMP"
  };

  private static final String[] CHANGING_FUNCTIONS = {
    "CONNECTION_ID",
    "CURDATE",
    "CURTIME",
    "DATABASE",
    "NOW",
    "RAND",
    "SYSDATE",
    "SYS_GUID",
    "USER",
    "UUID",
    "UUID_SHORT"
  };

  private MariaDbRefusals() {}

  /** The cause, with the remedy. */
  static Optional<String> of(TableLayout layout) {
    return layout
        .definition()
        .rowEnd()
        .flatMap(end -> versioning(end, layout))
        .or(() -> changingColumn(layout));
  }

  private static Optional<String> versioning(ColumnDefinition end, TableLayout layout) {
    if (end.type().kind() != MySqlType.Kind.TIMESTAMP) {
      return Optional.of(
          "it is system-versioned by transaction ids, so MariaDB does not log its rows. Add it to excludeTables.");
    }
    MirroredColumn stored = layout.column(end.name());
    return stored != null && !stored.asText()
        ? Optional.empty()
        : Optional.of(
            "its column %s tells the current rows from the old ones. Take it out of excludeColumns and textColumns."
                .formatted(Quote.name(end.name())));
  }

  private static Optional<String> changingColumn(TableLayout layout) {
    return layout.definition().columns().stream()
        .filter(column -> changesByItself(column) && layout.column(column.name()) != null)
        .findFirst()
        .map(
            column ->
                "its virtual column %s changes with no write, as with the clock. Leave it out with excludeColumns."
                    .formatted(Quote.name(column.name())));
  }

  private static boolean changesByItself(ColumnDefinition column) {
    ColumnDefinition.Generation generation = column.generation();
    if (generation == null || generation.stored()) {
      return false;
    }
    Tokens in = new Tokens(generation.expression(), SqlMode.NONE, Tokens.ANY_VERSION);
    for (; !in.atEnd(); in.next()) {
      if (in.atAny(CLOCKS)
          || in.at("UNIX_TIMESTAMP", "(", ")")
          || (in.atAny(CHANGING_FUNCTIONS) && in.peek(1).is("("))) {
        return true;
      }
    }
    return false;
  }
}
