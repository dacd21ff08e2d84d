package io.mzmysql.jdbc.command;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.result.ListRows;
import io.mzmysql.jdbc.result.Rows;
import io.mzmysql.jdbc.session.HistoryControl;
import io.mzmysql.jdbc.session.Request;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.history.PointInTime;
import io.mzmysql.replication.history.SubscribeOptions;
import io.mzmysql.replication.lexer.Tokens;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.types.MySqlType;
import io.mzmysql.replication.types.ValueText;
import io.mzmysql.replication.types.text.Collation;
import io.mzmysql.replication.types.time.DateTimes;
import io.mzmysql.replication.verify.Differences;
import io.mzmysql.sql.Argument;
import io.mzmysql.sql.PreparedQuery;
import io.mzmysql.sql.ResultColumn;
import io.mzmysql.sql.expr.scalar.Moment;
import io.mzmysql.sql.expr.scalar.TemporalParser;
import io.mzmysql.sql.expr.scalar.Zones;
import io.mzmysql.sql.parse.Parser;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SUBSCRIBE, the clause AS OF, and the result of mz_verify. */
final class HistoryCommands {
  private static final MySqlType NAME = MySqlType.text(256, Collation.UTF8MB4_0900_AI_CI);
  private static final List<ResultColumn> VERIFY_COLUMNS =
      Stream.concat(
              Stream.of("table_schema", "table_name").map(label -> ListRows.column(label, NAME)),
              Stream.of("rows_compared", "missing", "extra", "different")
                  .map(label -> ListRows.column(label, MySqlType.BIGINT)))
          .toList();

  private HistoryCommands() {}

  static @Nullable Command parse(Tokens tokens) throws SQLException {
    if (!tokens.accept("SUBSCRIBE")) {
      return null;
    }
    tokens.accept("TO");
    if (tokens.at("(")) {
      throw JdbcErrors.unsupported("SUBSCRIBE to a query. Name a table");
    }
    Name name = Name.parse(tokens);
    if (tokens.atAny("ENVELOPE", "WITHIN")) {
      throw JdbcErrors.unsupported("SUBSCRIBE with " + tokens.peek().keyword());
    }
    SubscribeOptions given = tokens.accept("WITH") ? options(tokens) : SubscribeOptions.DEFAULT;
    Scalar asOf = tokens.accept("AS", "OF") ? Scalar.parse(tokens) : null;
    Scalar upTo = tokens.accept("UP", "TO") ? Scalar.parse(tokens) : null;
    return (session, request) -> {
      SubscribeOptions options =
          asOf == null ? given : given.withAsOf(point(asOf, session, request));
      if (upTo != null) {
        if (!(point(upTo, session, request) instanceof PointInTime.Version end)) {
          throw new SQLDataException("UP TO takes a version, not a time.", "22023");
        }
        options = options.withUpTo(end.number());
      }
      return HistoryControl.subscribe(session, name.table(session), options, request);
    };
  }

  private static SubscribeOptions options(Tokens tokens) {
    SubscribeOptions options = SubscribeOptions.DEFAULT;
    tokens.expect("(");
    do {
      if (tokens.accept("SNAPSHOT")) {
        options = options.withSnapshot(flag(tokens));
      } else if (tokens.accept("PROGRESS")) {
        options = options.withProgress(flag(tokens));
      } else {
        throw tokens.error("expected SNAPSHOT or PROGRESS");
      }
    } while (tokens.accept(","));
    tokens.expect(")");
    return options;
  }

  private static boolean flag(Tokens tokens) {
    if (!tokens.accept("=") && tokens.atAny(",", ")")) {
      return true;
    }
    return switch (tokens.next().text().toUpperCase(Locale.ROOT)) {
      case "TRUE", "ON", "1" -> true;
      case "FALSE", "OFF", "0" -> false;
      default -> throw tokens.error("expected TRUE or FALSE");
    };
  }

  static Rows query(PreparedQuery query, Parser.AsOf asOf, Session session, Request request)
      throws SQLException {
    var clause =
        new Scalar(
            asOf.sql(),
            null,
            asOf.firstParameter(),
            query.parameterCount() - asOf.firstParameter());
    return HistoryControl.query(session, query, point(clause, session, request), request);
  }

  /** A whole number is a version, and anything else a time. */
  private static PointInTime point(Scalar clause, Session session, Request request)
      throws SQLException {
    Argument given = clause.value(session, request);
    // Reading the value has stopped the statement's clock.
    request.resume();
    Object value = given.value();
    String text = value == null ? "NULL" : ValueText.of(value, given.type()).strip();
    if (text.matches("-?\\d{1,18}")) {
      return new PointInTime.Version(Long.parseLong(text));
    }
    if (text.matches(".*T.*(Z|[+-]\\d\\d:\\d\\d)")) {
      try {
        return new PointInTime.Time(OffsetDateTime.parse(text).toInstant());
      } catch (DateTimeParseException e) {
        throw notAPoint();
      }
    }
    Moment time = given.type().isNumeric() ? null : dateTime(text);
    if (time == null || !DateTimes.isValid(time.value())) {
      throw notAPoint();
    }
    ZoneRules zone = time.offset() == null ? session.context().zone() : time.offset().getRules();
    return new PointInTime.Time(Zones.toInstant(time.value(), zone));
  }

  private static @Nullable Moment dateTime(String text) {
    Moment time = TemporalParser.whole(text, MySqlType.Kind.DATETIME);
    return time != null ? time : TemporalParser.whole(text, MySqlType.Kind.DATE);
  }

  private static SQLException notAPoint() {
    return new SQLDataException(
        "AS OF takes a version, such as 42, or a time, such as '2026-01-31 12:00:00'.", "22007");
  }

  static Rows verifyRows(List<Differences> tables) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Differences each : tables) {
      TableName name = each.table();
      rows.add(
          new Object[] {
            name.database(),
            name.table(),
            each.rowsCompared(),
            each.missing(),
            each.extra(),
            each.different()
          });
    }
    return new ListRows(VERIFY_COLUMNS, rows);
  }
}
