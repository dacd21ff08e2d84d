package io.mzmysql.testkit;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * An empty database on a real MySQL, with a connection to it and a mirror of it, each made on first
 * use. Registered on an instance field it lasts for one test; on a static field, for the class.
 *
 * <pre>{@code
 * @RegisterExtension final TestDatabase db = new TestDatabase();
 *
 * db.run("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
 * assertThat(db.mirror().sync().rows("SELECT id FROM t")).containsExactly(row(1));
 * }</pre>
 */
public final class TestDatabase
    implements BeforeAllCallback, AfterAllCallback, AfterEachCallback, AutoCloseable {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private final String name = "test" + NAMES.incrementAndGet();
  private final Supplier<MySqlServer> server;
  private final List<Session> opened = new ArrayList<>();
  private @Nullable Session mysql;
  private @Nullable Mirror mirror;
  private boolean created;
  private int openClasses;

  /** A database on the shared server. */
  public TestDatabase() {
    server = MySqlServer::shared;
  }

  /** A database on the shared server of a kind. */
  public TestDatabase(ServerKind kind) {
    server = () -> MySqlServer.shared(kind);
  }

  /** A database on a server of the caller's, which must be running when this is closed. */
  public TestDatabase(MySqlServer server) {
    this.server = () -> server;
  }

  public MySqlServer server() {
    return server.get();
  }

  /** The name of the database, which exists once this returns. */
  public synchronized String name() throws SQLException {
    if (!created) {
      server().run("CREATE DATABASE " + name);
      created = true;
    }
    return name;
  }

  /** The connection to MySQL. */
  public synchronized Session mysql() throws SQLException {
    if (mysql == null) {
      mysql = connect();
    }
    return mysql;
  }

  /** The mirror. Rows written before the first call arrive by copy. */
  public synchronized Mirror mirror() throws SQLException {
    if (mirror == null) {
      mirror = openMirror();
    }
    return mirror;
  }

  /** Another connection to MySQL, closed with this database. */
  public Session connect(String... options) throws SQLException {
    return track(server().connect(name(), options));
  }

  /** Another connection to a mirror, closed with this database. */
  public Mirror openMirror(String... options) throws SQLException {
    return track(server().openMirror(name(), options));
  }

  /** Runs statements on MySQL. */
  public void run(String... statements) throws SQLException {
    mysql().run(statements);
  }

  /** See {@link Mirror#assertSameRows}. */
  public void assertSameRows(String sql) throws SQLException {
    mirror().assertSameRows(mysql(), sql);
  }

  /** See {@link Mirror#assertSameRowsInOrder}. */
  public void assertSameRowsInOrder(String sql) throws SQLException {
    mirror().assertSameRowsInOrder(mysql(), sql);
  }

  /** See {@link Mirror#assertSameTables}. */
  public void assertSameTables() throws SQLException {
    mirror().assertSameTables(mysql());
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    openClasses++;
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    if (openClasses == 0) {
      close();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    openClasses--;
    afterEach(context);
  }

  /** Closes every connection that was opened here and drops the database. */
  @Override
  public synchronized void close() throws SQLException {
    for (Session session : opened) {
      session.close();
    }
    opened.clear();
    mysql = null;
    mirror = null;
    if (created) {
      created = false;
      server()
          .run(
              "SET foreign_key_checks = 0, lock_wait_timeout = 30",
              "DROP DATABASE IF EXISTS " + name);
    }
  }

  private synchronized <S extends Session> S track(S session) {
    opened.add(session);
    return session;
  }
}
