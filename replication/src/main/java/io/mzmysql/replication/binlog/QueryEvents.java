package io.mzmysql.replication.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes a QUERY event in two steps, so that {@code BEGIN} costs no more than a comparison. */
final class QueryEvents {
  private static final int NO_FOREIGN_KEY_CHECKS = 1 << 26;
  private static final int MARIADB_EXPLICIT_DEFAULTS = 1 << 24;

  private static final int TOO_MANY_DATABASES = 254;
  private static final int LOAD_FIELDS_LENGTH = 13;

  private final boolean mariaDb;
  private final Cursor variables = new Cursor();
  private final Cursor text = new Cursor();
  private int databaseLength;
  private int errorCode;
  private long startSeconds;
  private boolean threadSpecific;

  QueryEvents(boolean mariaDb) {
    this.mariaDb = mariaDb;
  }

  /** Finds the parts of the event; {@code load} marks the form that LOAD DATA has. */
  void locate(Cursor body, boolean load) {
    int header = body.at - EventHeader.LENGTH;
    startSeconds = EventHeader.seconds(body.data, header);
    threadSpecific = (body.data[header + EventHeader.FLAGS] & EventHeader.THREAD_SPECIFIC) != 0;
    body.skip(8); // thread id, duration
    databaseLength = body.u8();
    errorCode = body.u16();
    int variablesLength = body.u16();
    body.skip(load ? LOAD_FIELDS_LENGTH : 0);
    variables.point(body.data, body.skip(variablesLength), body.at);
    body.skip(databaseLength + 1);
    text.point(body.data, body.at, body.end);
  }

  boolean textIs(byte[] expected) {
    return text.remaining() == expected.length && textStartsWith(expected);
  }

  boolean textStartsWith(byte[] prefix) {
    return text.remaining() >= prefix.length
        && Arrays.equals(text.data, text.at, text.at + prefix.length, prefix, 0, prefix.length);
  }

  String textAfter(byte[] prefix) {
    text.skip(prefix.length);
    return text.text(text.remaining());
  }

  QueryEvent decode(boolean inTransaction) {
    Session session = new Session();
    String database = new String(variables.data, variables.end, databaseLength, UTF_8);
    while (variables.remaining() > 0) {
      session.read(variables);
    }
    if (mariaDb) {
      session.explicitDefaults = (session.flags & MARIADB_EXPLICIT_DEFAULTS) != 0;
    }
    return new QueryEvent(
        database,
        text.bytes(text.remaining()),
        session.sqlMode,
        session.clientCollation,
        session.connectionCollation,
        session.serverCollation,
        session.databaseCollation,
        session.defaultCollations,
        session.timeZone,
        startSeconds * 1_000_000 + session.micros,
        session.explicitDefaults,
        (session.flags & NO_FOREIGN_KEY_CHECKS) == 0,
        threadSpecific,
        inTransaction || session.hasXid,
        errorCode,
        session.databases);
  }

  /** The status variables. */
  private static final class Session {
    long flags;
    long sqlMode;
    int clientCollation;
    int connectionCollation;
    int serverCollation;
    int databaseCollation;
    final List<Integer> defaultCollations = new ArrayList<>();
    @Nullable String timeZone;
    long micros;
    boolean hasXid;
    @Nullable Boolean explicitDefaults;
    @Nullable List<String> databases;

    void read(Cursor in) {
      switch (in.u8()) {
        case 0 -> flags = in.unsigned(4);
        case 1 -> sqlMode = in.unsigned(8);
        case 3, 10 -> in.skip(4); // auto-increment steps; bytes written
        case 4 -> {
          clientCollation = in.u16();
          connectionCollation = in.u16();
          serverCollation = in.u16();
        }
        case 5 -> timeZone = in.text(in.u8());
        case 6 -> in.skip(in.u8()); // catalog
        case 7 -> in.skip(2); // locale
        case 8 -> databaseCollation = in.u16();
        case 9 -> in.skip(8); // tables to update
        case 17, 129 -> hasXid = in.unsigned(8) != 0;
        case 11 -> { // the invoker's user and host
          in.skip(in.u8());
          in.skip(in.u8());
        }
        case 12 -> databases = readDatabases(in);
        case 13, 128 -> micros = in.unsigned(3);
        case 16 -> explicitDefaults = in.u8() != 0;
        case 18 -> defaultCollations.add(in.u16());
        case 19, 20 -> in.skip(1); // sql_require_primary_key; default_table_encryption
        case 131 -> readDefaultCollations(in);
        // MySQL writes new variables last, so that an older reader can stop at them.
        default -> in.skip(in.remaining());
      }
    }

    /** MariaDB's character_set_collations, which it leaves out if they are empty or unused. */
    private void readDefaultCollations(Cursor in) {
      for (int count = in.u8(); count > 0; count--) {
        in.skip(2); // character set
        defaultCollations.add(in.u16());
      }
    }

    private static @Nullable List<String> readDatabases(Cursor in) {
      int count = in.u8();
      return count == TOO_MANY_DATABASES
          ? null
          : Stream.generate(in::textToNul).limit(count).toList();
    }
  }
}
