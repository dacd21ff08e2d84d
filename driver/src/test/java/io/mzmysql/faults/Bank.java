package io.mzmysql.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mzmysql.testkit.Await;
import io.mzmysql.testkit.Mirror;
import io.mzmysql.testkit.MySqlServer;
import io.mzmysql.testkit.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Two tables whose balances always total the same, under transfers that go on through any outage,
 * and an auditor who reads that total from a mirror.
 */
public final class Bank implements AutoCloseable {
  public static final int ACCOUNTS = 1000;
  public static final String TOTAL =
      "SELECT (SELECT SUM(balance) FROM checking) + (SELECT SUM(balance) FROM savings)";

  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final long PACE_NANOS = 5_000_000;

  private final String name = "bank" + NAMES.incrementAndGet();
  private final List<Thread> threads = new ArrayList<>();
  private final Set<Long> totalsSeen = ConcurrentHashMap.newKeySet();
  private final AtomicLong transfers = new AtomicLong();
  private final Random random = new Random(4);
  private volatile MySqlServer server;
  private volatile boolean open = true;

  public Bank(MySqlServer server) throws SQLException {
    this.server = server;
    createOn(server);
  }

  /** Makes the tables, as they are before any transfer. */
  void createOn(MySqlServer target) throws SQLException {
    target.run(
        "CREATE DATABASE " + name,
        "USE " + name,
        "CREATE TABLE checking (id INT PRIMARY KEY, balance BIGINT, note CHAR(128), KEY (balance))",
        "CREATE TABLE savings LIKE checking",
        """
        INSERT INTO checking WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
        SELECT i, 100, SHA2(i, 512) FROM n"""
            .formatted(ACCOUNTS),
        "INSERT INTO savings SELECT * FROM checking");
  }

  public String name() {
    return name;
  }

  /** Sends transfers to another server, once the present one stops answering. */
  void moveTo(MySqlServer other) {
    server = other;
  }

  public void startTransfers() {
    repeat(() -> server.connect(name), this::transfer);
  }

  /** Reads the total without end. An error is a fair answer; another total is not. */
  public void audit(Callable<Session> mirror) {
    repeat(mirror, session -> totalsSeen.add(session.number(TOTAL)));
  }

  public void awaitMoreTransfers() {
    long target = transfers.get() + 10;
    Await.until("transfers are made", () -> transfers.get() >= target);
  }

  /** Ends the load, then checks every total that was seen, and every row. */
  public void assertMirroredBy(Mirror mirror) throws SQLException {
    close();
    try (Session mysql = server.connect(name)) {
      mirror.assertSameTables(mysql);
    }
    totalsSeen.add(mirror.number(TOTAL));
    assertThat(totalsSeen).containsExactly(2L * ACCOUNTS * 100);
  }

  private void transfer(Session mysql) throws SQLException {
    int amount = 1 + random.nextInt(50);
    mysql.run(
        "BEGIN",
        "UPDATE checking SET balance = balance - %d WHERE id = %d"
            .formatted(amount, 1 + random.nextInt(ACCOUNTS)),
        "UPDATE savings SET balance = balance + %d WHERE id = %d"
            .formatted(amount, 1 + random.nextInt(ACCOUNTS)),
        "COMMIT");
    transfers.incrementAndGet();
  }

  private interface Step {
    void run(Session session) throws SQLException;
  }

  private void repeat(Callable<Session> connect, Step step) {
    Thread thread =
        new Thread(
            () -> {
              while (open) {
                try (Session session = connect.call()) {
                  while (open) {
                    step.run(session);
                    LockSupport.parkNanos(PACE_NANOS);
                  }
                } catch (Exception e) {
                  LockSupport.parkNanos(20 * PACE_NANOS);
                }
              }
            });
    thread.setDaemon(true);
    thread.start();
    threads.add(thread);
  }

  @Override
  public void close() {
    open = false;
    threads.forEach(Thread::interrupt);
    Await.until("the load has ended", () -> threads.stream().noneMatch(Thread::isAlive));
  }
}
