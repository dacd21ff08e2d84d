package io.mzmysql.replication.schema.ddl;

import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.schema.ColumnDefault;
import io.mzmysql.replication.schema.ColumnDefault.Constant;
import io.mzmysql.replication.schema.ColumnDefinition;
import io.mzmysql.replication.schema.ColumnDefinition.Attribute;
import io.mzmysql.replication.schema.ColumnDefinition.Generation;
import io.mzmysql.replication.schema.TableDefinition;
import io.mzmysql.replication.schema.ddl.Altered.Proviso;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.TypeChange;
import io.mzmysql.replication.types.time.DateTimes;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Decides whether a change of definition left the values of the existing rows as they were. */
final class RowEffects {
  /** Engines that take over each row as it is. */
  private static final Set<String> FAITHFUL_ENGINES = Set.of("InnoDB", "MyISAM");

  private final TableDefinition before;
  private final TableDefinition after;
  private final Session session;

  /** Whether MySQL may have copied the table row by row. */
  private final boolean copied;

  private final Map<Integer, Constant> fills = new HashMap<>();
  private final List<Proviso> provisos = new ArrayList<>();

  RowEffects(TableDefinition before, TableDefinition after, Session session, boolean copied) {
    this.copied = copied;
    this.before = before;
    this.after = after;
    this.session = session;
  }

  /** Judges the change, given what the statement's clauses are already known to do to rows. */
  Altered judge(@Nullable String knownChange) {
    String change = knownChange == null ? engineChange() : knownChange;
    for (int i = 0; change == null && i < after.columns().size(); i++) {
      ColumnDefinition column = after.columns().get(i);
      Optional<ColumnDefinition> old = before.column(column.id());
      change = old.isPresent() ? valueChange(old.get(), column) : fill(column);
    }
    return new Altered(
        after,
        change == null ? null : "ALTER TABLE " + change,
        Map.copyOf(fills),
        List.copyOf(provisos));
  }

  private @Nullable String engineChange() {
    String from = before.options().engine();
    String to = after.options().engine();
    return from.equals(to) || FAITHFUL_ENGINES.containsAll(List.of(from, to))
        ? null
        : "changed the engine to " + to;
  }

  private @Nullable String fill(ColumnDefinition column) {
    try {
      Optional<Constant> value = valueInOldRows(column);
      value.ifPresent(constant -> fills.put(column.id(), constant));
      return value.isPresent() ? null : "computed the values of the new column " + column.name();
    } catch (NotUnderstood e) {
      return "added " + e.getMessage();
    }
  }

  private Optional<Constant> valueInOldRows(ColumnDefinition column) {
    if (column.defaultValue() instanceof ColumnDefault.Computed computed) {
      // Unlike a plain default, it is cut to fit outside strict mode.
      return isStrict()
          ? ConstantExpressions.value(computed.expression(), column.type(), session)
          : Optional.empty();
    }
    return column.defaultValue().equals(ColumnDefault.NOW)
        ? Optional.of(new Constant(TemporalDefaults.now(column.type(), session)))
        : column.constantDefault();
  }

  private @Nullable String valueChange(ColumnDefinition old, ColumnDefinition column) {
    if (rewrites(old.type(), column.type())) {
      return "converted the column " + column.name();
    }
    if (column.has(Attribute.AUTO_INCREMENT) && !old.has(Attribute.AUTO_INCREMENT)) {
      return "numbered the column " + column.name();
    }
    if (old.nullable() && !column.nullable() && replacesNulls(column)) {
      unlessAny(column, null, "replaced the NULLs");
    }
    if (copied && old.type().hasDate()) {
      checkDates(column);
    }
    Generation generation = column.generation();
    if (generation != null
        && (!generation.equals(old.generation())
            || inputsChanged(generation)
            || movesToThisZone(column))) {
      return "computed the column " + column.name() + " again";
    }
    return null;
  }

  /** As it copies a table, MySQL computes the stored columns again, in this session's zone. */
  private boolean movesToThisZone(ColumnDefinition column) {
    return copied
        && session.zoneName() != null
        && !column.isVirtual()
        && Expressions.usesTimeZone(after, column);
  }

  /** As it copies a table, MySQL converts every date, also in a column that does not change. */
  private void checkDates(ColumnDefinition column) {
    if (column.type().kind() != MySqlType.Kind.TIMESTAMP) {
      if (!isStrict()) {
        unlessAny(column, this::mayBeZeroed, "zeroed impossible dates");
      }
    } else if (session.zoneName() != null) {
      ZoneId zone = session.recognizedZone();
      if (zone == null || !zone.getRules().isFixedOffset()) {
        unlessAny(column, utc -> mayBeShifted(utc, zone), "shifted the times");
      }
    }
  }

  private void unlessAny(ColumnDefinition column, @Nullable LongPredicate replaced, String change) {
    provisos.add(
        new Proviso(
            column.id(), replaced, "ALTER TABLE " + change + " of the column " + column.name()));
  }

  /** MySQL converts a TIMESTAMP by way of local time, in which one hour a year comes twice. */
  private static boolean mayBeShifted(long utc, @Nullable ZoneId zone) {
    if (utc == DateTimes.ZERO || zone == null) {
      return utc != DateTimes.ZERO;
    }
    LocalDateTime local =
        LocalDateTime.ofInstant(DateTimes.toLocalDateTime(utc).toInstant(ZoneOffset.UTC), zone);
    return zone.getRules().getValidOffsets(local).size() != 1;
  }

  private boolean mayBeZeroed(long date) {
    if (date == DateTimes.ZERO || DateTimes.isValid(date)) {
      return false;
    }
    SqlMode mode = session.mode();
    if (DateTimes.date(date) == DateTimes.ZERO) {
      return mode.has(SqlMode.Flag.NO_ZERO_DATE);
    }
    return (DateTimes.month(date) == 0 || DateTimes.day(date) == 0)
        ? mode.has(SqlMode.Flag.NO_ZERO_IN_DATE)
        : !mode.has(SqlMode.Flag.ALLOW_INVALID_DATES);
  }

  private boolean rewrites(MySqlType from, MySqlType to) {
    boolean pads =
        from.kind() == MySqlType.Kind.CHAR
            && session.mode().has(SqlMode.Flag.PAD_CHAR_TO_FULL_LENGTH);

    return TypeChange.between(from, to) == TypeChange.REWRITTEN || (!from.equals(to) && pads);
  }

  private boolean replacesNulls(ColumnDefinition column) {
    return !isStrict() || column.type().kind() == MySqlType.Kind.TIMESTAMP;
  }

  /** If so, MySQL would have refused the statement rather than adjust a value. */
  private boolean isStrict() {
    SqlMode mode = session.mode();
    return after.options().isInnoDb()
        && (mode.has(SqlMode.Flag.STRICT_ALL_TABLES) || mode.has(SqlMode.Flag.STRICT_TRANS_TABLES));
  }

  private boolean inputsChanged(Generation generation) {
    return after.columns().stream()
        .filter(column -> Expressions.mention(generation.expression(), column.name()))
        .anyMatch(
            column ->
                before
                    .column(column.name())
                    .filter(
                        old -> old.id() == column.id() && computesAlike(old.type(), column.type()))
                    .isEmpty());
  }

  /** Whether an expression gives the same result for a value of either type. */
  private static boolean computesAlike(MySqlType from, MySqlType to) {
    boolean integers =
        from.isInteger() && from.unsigned() == to.unsigned() && !from.zerofill() && !to.zerofill();
    boolean texts = from.isText() && from.kind() == to.kind() && from.collation() == to.collation();
    return from.equals(to)
        || ((integers || texts) && TypeChange.between(from, to) == TypeChange.SAME_STORED);
  }
}
