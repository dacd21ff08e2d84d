package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.url.OptionValues;
import io.mzmysql.jdbc.url.Options;
import io.mzmysql.jdbc.url.Options.ZeroDates;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A connection's choices of how MySQL's values appear in Java. {@link Options} explains each.
 *
 * @param local the JVM's zone when the connection was opened
 * @param instants the zone in which a DATETIME or TIMESTAMP is an instant
 */
public record TypeMapping(
    WallClock local,
    WallClock instants,
    Charset encoding,
    @Nullable Charset resultsEncoding,
    ZeroDates zeroDates,
    boolean tinyInt1IsBit,
    boolean bitIsBoolean,
    boolean yearIsDate,
    boolean dateTimeIsTimestamp,
    boolean checkRanges,
    boolean emptyIsZero,
    boolean padChars,
    boolean blobsAreStrings,
    boolean functionsGiveStrings,
    boolean oldAliases,
    boolean findByName,
    boolean alwaysScroll,
    boolean serverPrepared,
    boolean sendFractions,
    boolean sendTimeFractions) {

  /** Reads the options; {@code sessionZone} serves {@code connectionTimeZone=SERVER}. */
  public static TypeMapping of(OptionValues options, ZoneId sessionZone) throws SQLException {
    var local = new WallClock(TimeZone.getDefault(), false);
    ZoneId connectionZone = options.get(Options.CONNECTION_TIME_ZONE).orElse(sessionZone);
    return new TypeMapping(
        local,
        options.get(Options.PRESERVE_INSTANTS)
            ? new WallClock(timeZone(connectionZone), false)
            : local,
        options.get(Options.CHARACTER_ENCODING),
        options.get(Options.RESULTS_ENCODING).orElse(null),
        options.get(Options.ZERO_DATES),
        options.get(Options.TINYINT1_IS_BIT),
        options.get(Options.BIT_IS_BOOLEAN),
        options.get(Options.YEAR_IS_DATE),
        options.get(Options.DATETIME_IS_TIMESTAMP),
        options.get(Options.CHECK_RANGES),
        options.get(Options.EMPTY_IS_ZERO),
        options.get(Options.PAD_CHARS),
        options.get(Options.BLOBS_ARE_STRINGS),
        options.get(Options.FUNCTIONS_GIVE_STRINGS),
        options.get(Options.OLD_ALIASES),
        options.get(Options.FIND_BY_NAME),
        options.get(Options.ALWAYS_SCROLL),
        options.get(Options.SERVER_PREPARED),
        options.get(Options.SEND_FRACTIONS),
        options.get(Options.SEND_TIME_FRACTIONS));
  }

  /** TimeZone would silently read an id such as UTC+08:00 as GMT. */
  private static TimeZone timeZone(ZoneId zone) {
    return TimeZone.getTimeZone(zone.getId().contains(":") ? zone.normalized() : zone);
  }
}
