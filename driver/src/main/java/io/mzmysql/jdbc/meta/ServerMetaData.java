package io.mzmysql.jdbc.meta;

import io.mzmysql.jdbc.connection.DriverInfo;
import io.mzmysql.jdbc.error.SelfWrapper;
import io.mzmysql.jdbc.session.Session;
import io.mzmysql.replication.lexer.SqlMode;
import io.mzmysql.replication.schema.NameCase;
import java.sql.Connection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The answers that depend on the server and the URL. The product is MySQL; the driver is ours. */
abstract class ServerMetaData implements SqlFeatures, JdbcFeatures, NamesAndLimits, SelfWrapper {
  final Session session;
  private final Connection connection;

  ServerMetaData(Connection connection, Session session) {
    this.connection = connection;
    this.session = session;
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  /** In the form of a pasted URL, since jOOQ and others pick their dialect by {@code :mysql:}. */
  @Override
  public String getURL() {
    return session.url().toString().replaceFirst("//", "mysql://");
  }

  @Override
  public String getUserName() {
    return session.context().user();
  }

  @Override
  public String getDatabaseProductName() {
    return "MySQL";
  }

  @Override
  public String getDatabaseProductVersion() {
    return session.facts().version();
  }

  @Override
  public int getDatabaseMajorVersion() {
    return session.facts().versionNumber() / 10_000;
  }

  @Override
  public int getDatabaseMinorVersion() {
    return session.facts().versionNumber() / 100 % 100;
  }

  boolean isBefore84() {
    return session.facts().versionNumber() < 80400;
  }

  @Override
  public String getSQLKeywords() {
    Set<String> words = new TreeSet<>(List.of(SqlFeatures.super.getSQLKeywords().split(",")));
    if (isBefore84()) {
      words.addAll(List.of("MASTER_BIND", "MASTER_SSL_VERIFY_SERVER_CERT"));
    }
    if (getDatabaseMajorVersion() > 8) {
      words.add("LIBRARY");
    }
    return String.join(",", words);
  }

  @Override
  public String getDriverName() {
    return DriverInfo.NAME;
  }

  @Override
  public String getDriverVersion() {
    return DriverInfo.VERSION;
  }

  @Override
  public int getDriverMajorVersion() {
    return DriverInfo.MAJOR_VERSION;
  }

  @Override
  public int getDriverMinorVersion() {
    return DriverInfo.MINOR_VERSION;
  }

  @Override
  public String getIdentifierQuoteString() {
    return session.context().settings().sqlMode().has(SqlMode.Flag.ANSI_QUOTES) ? "\"" : "`";
  }

  @Override
  public boolean supportsMixedCaseIdentifiers() {
    return session.nameCase() == NameCase.SENSITIVE;
  }

  @Override
  public boolean supportsMixedCaseQuotedIdentifiers() {
    return supportsMixedCaseIdentifiers();
  }

  @Override
  public boolean storesMixedCaseIdentifiers() {
    return supportsMixedCaseIdentifiers();
  }

  @Override
  public boolean storesMixedCaseQuotedIdentifiers() {
    return supportsMixedCaseIdentifiers();
  }

  @Override
  public boolean storesLowerCaseIdentifiers() {
    return !supportsMixedCaseIdentifiers();
  }

  @Override
  public boolean storesLowerCaseQuotedIdentifiers() {
    return !supportsMixedCaseIdentifiers();
  }
}
