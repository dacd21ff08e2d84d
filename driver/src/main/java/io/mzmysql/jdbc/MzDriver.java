package io.mzmysql.jdbc;

import io.mzmysql.jdbc.connection.DriverInfo;
import io.mzmysql.jdbc.connection.MirrorConnection;
import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.url.MzUrl;
import io.mzmysql.jdbc.url.OptionValues;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:mzmysql:} URLs. It registers itself with {@link DriverManager}. */
public final class MzDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new MzDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Tools that load a driver by its class name need this constructor. */
  public MzDriver() {}

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    return acceptsURL(url)
        ? MirrorConnection.open(url, orEmpty(info), DriverManager.getLoginTimeout())
        : null;
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw new SQLException("The URL must not be null.", "08001");
    }
    return MzUrl.isOurs(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties info) {
    return OptionValues.describe(url == null ? "" : url, orEmpty(info));
  }

  @Override
  public int getMajorVersion() {
    return DriverInfo.MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return DriverInfo.MINOR_VERSION;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw JdbcErrors.unsupported("java.util.logging");
  }

  private static Properties orEmpty(@Nullable Properties info) {
    return info == null ? new Properties() : info;
  }
}
