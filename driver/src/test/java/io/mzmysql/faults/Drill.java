package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Endpoint;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A mirror of a busy bank, brought to the phase in which a test strikes. */
final class Drill implements AutoCloseable {
  /** When the fault comes. */
  enum Phase {
    COPYING,
    STREAMING
  }

  final Bank bank;
  final Mirror mirror;

  Drill(MySqlServer server, Phase phase, String... options) throws SQLException {
    this(new Bank(server), server, phase, options);
  }

  Drill(Bank bank, Endpoint door, Phase phase, String... options) throws SQLException {
    this.bank = bank;
    List<String> all =
        new ArrayList<>(List.of("maxWaitTimeWhenMysqlUnavailable=100", "waitTimeout=90s"));
    if (phase == Phase.COPYING) {
      all.add("rateLimiterRowCountPerSecond=" + Bank.ACCOUNTS);
    }
    all.addAll(List.of(options));
    String[] chosen = all.toArray(String[]::new);
    bank.startTransfers();
    mirror = door.openMirror(bank.name(), chosen);
    bank.audit(() -> door.openMirror(bank.name(), chosen));
    if (phase == Phase.STREAMING) {
      mirror.sync();
    }
    awaitStatus(mirror, "running");
  }

  static void awaitStatus(Mirror mirror, String status) {
    Await.until("the source is " + status, () -> status.equals(mirror.status()));
  }

  /** A file stays until its dump thread has noticed that the link is gone. */
  static void purgeAllButTheLastBinlog(Session admin) {
    Await.until(
        "one binlog is left",
        () -> {
          List<String> files = admin.column("SHOW BINARY LOGS");
          admin.run("PURGE BINARY LOGS TO '%s'".formatted(files.get(files.size() - 1)));
          return files.size() == 1;
        });
  }

  /** Every status, error and hint so far, as one text. */
  static String history(Mirror mirror) throws SQLException {
    return mirror
        .rows("SELECT status, error, details FROM mz_internal.mz_source_status_history")
        .toString();
  }

  void awaitInHistory(String text) {
    Await.until("the history says " + text, () -> history(mirror).contains(text));
  }

  /** Ends the server, by a crash or in order, and starts it again once the mirror has noticed. */
  void restart(MySqlServer server, boolean crash) throws SQLException {
    if (crash) {
      server.kill();
    } else {
      server.stop();
    }
    awaitStatus(mirror, "stalled");
    server.restart();
  }

  /** The source runs again, no read was torn, and all rows are MySQL's. */
  void assertRecovered() throws SQLException {
    awaitStatus(mirror, "running");
    bank.awaitMoreTransfers();
    bank.assertMirroredBy(mirror);
  }

  void assertRecoveredWithoutNewCopy() throws SQLException {
    assertRecovered();
    assertThat(mirror.reloadedTables()).as(history(mirror)).isEmpty();
  }

  @Override
  public void close() throws SQLException {
    bank.close();
    mirror.close();
  }
}
