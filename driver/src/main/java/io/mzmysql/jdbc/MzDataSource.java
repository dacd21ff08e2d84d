package io.mzmysql.jdbc;

import io.mzmysql.jdbc.connection.MirrorConnection;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.error.SelfWrapper;
import io.mzmysql.jdbc.url.MzUrl;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections to a mirror. They share one replicator, and are not pooled.
 *
 * <pre>{@code
 * var source = new MzDataSource("jdbc:mzmysql://db.example.com/shop");
 * source.setUser("reader");
 * source.setPassword(password);
 * }</pre>
 */
public final class MzDataSource implements DataSource, SelfWrapper {
  private final Properties properties = new Properties();
  private volatile @Nullable String url;
  private volatile int loginTimeout;
  private volatile @Nullable PrintWriter logWriter;

  /** A data source that still needs {@link #setUrl}. */
  public MzDataSource() {}

  /** A data source for a {@code jdbc:mzmysql:} URL. */
  public MzDataSource(String url) {
    this.url = url;
  }

  /** Sets the {@code jdbc:mzmysql:} URL. */
  public void setUrl(String url) {
    this.url = url;
  }

  /** The URL without its passwords; null if none is set. */
  public @Nullable String getUrl() throws SQLException {
    String given = url;
    return given == null ? null : MzUrl.parse(given).toString();
  }

  /** Sets the MySQL account. */
  public void setUser(String user) {
    setProperty("user", user);
  }

  /** The account given to {@link #setUser}. */
  public @Nullable String getUser() {
    return properties.getProperty("user");
  }

  /** Sets the account's password. */
  public void setPassword(String password) {
    setProperty("password", password);
  }

  /** Sets any option of the URL. It is checked when a connection is opened. */
  public void setProperty(String name, String value) {
    properties.setProperty(name, value);
  }

  @Override
  public MzConnection getConnection() throws SQLException {
    return open(properties);
  }

  @Override
  public MzConnection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    var login = new Properties(properties);
    login.setProperty("user", user == null ? "" : user);
    login.setProperty("password", password == null ? "" : password);
    return open(login);
  }

  private MzConnection open(Properties options) throws SQLException {
    String given = url;
    if (given == null) {
      throw new SQLException("The data source has no URL. Call setUrl.", "08001");
    }
    return MirrorConnection.open(given, options, loginTimeout);
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw JdbcErrors.unsupported("java.util.logging");
  }
}
