package io.mzmysql.testkit;

import com.mysql.cj.jdbc.MysqlDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;

/** The database of a {@link MirrorTest}, on MySQL and in its mirror. Safe for any thread. */
public final class MirroredDatabase implements AutoCloseable {
  private final Url mysql;
  private final Url mirror;
  private final DataSource mirrorSource;

  /** Keeps the mirror running between the tests' own connections. */
  private final Connection keeper;

  private MirroredDatabase(Url mysql, List<String> options) throws SQLException {
    this.mysql = mysql;
    mirror = mysql.with(List.of("consistency=strong", "linger=0s")).with(options);
    mirrorSource = mirror.mirrorDataSource();
    keeper = mirrorSource.getConnection();
  }

  /** Its random name keeps it apart from those of other classes and JVMs on the same server. */
  static MirroredDatabase create(String serverUrl, List<String> scripts, List<String> options)
      throws SQLException {
    Url url = Url.parse(serverUrl).in("test_" + UUID.randomUUID().toString().replace("-", ""));
    run(url.in(""), "CREATE DATABASE " + url.database());
    try (Session session = Session.open(url.forMysql())) {
      for (String script : scripts) {
        session.runScript(script);
      }
      return new MirroredDatabase(url, options);
    } catch (SQLException e) {
      drop(url);
      throw e;
    }
  }

  /** The database's name. */
  public String name() {
    return mysql.database();
  }

  /** Connections to the mirror, whose reads hold all that MySQL has committed. */
  public DataSource mirror() {
    return mirrorSource;
  }

  /** Connections to MySQL, through Connector/J. */
  public DataSource mysql() {
    var source = new MysqlDataSource();
    source.setUrl(mysqlUrl());
    return source;
  }

  /** The {@code jdbc:mzmysql:} URL, with the login. */
  public String mirrorUrl() {
    return mirror.forMirror();
  }

  /** The {@code jdbc:mysql:} URL, with the login. */
  public String mysqlUrl() {
    return mysql.forMysql();
  }

  /** Runs statements on MySQL, on a connection of their own. */
  public void run(String... statements) throws SQLException {
    run(mysql, statements);
  }

  /** Drops the database. JUnit calls this after the class's last test. */
  @Override
  public void close() throws SQLException {
    keeper.close();
    drop(mysql);
  }

  private static void drop(Url url) throws SQLException {
    run(url.in(""), "SET lock_wait_timeout = 30", "DROP DATABASE " + url.database());
  }

  private static void run(Url url, String... statements) throws SQLException {
    try (Session session = Session.open(url.forMysql())) {
      session.run(statements);
    }
  }
}
