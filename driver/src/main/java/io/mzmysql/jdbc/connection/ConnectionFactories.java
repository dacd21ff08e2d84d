package io.mzmysql.jdbc.connection;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.error.SelfWrapper;
import io.mzmysql.jdbc.lob.ByteLob;
import io.mzmysql.jdbc.lob.TextLob;
import io.mzmysql.jdbc.statement.Calls;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Struct;

/** The many ways to ask a connection for a statement or a value object. */
abstract class ConnectionFactories implements Connection, SelfWrapper {
  abstract Statement statement(int resultSetType) throws SQLException;

  abstract PreparedStatement prepared(String sql, int resultSetType) throws SQLException;

  @Override
  public Statement createStatement() throws SQLException {
    return statement(ResultSet.TYPE_FORWARD_ONLY);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return statement(type);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return statement(type);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepared(sql, ResultSet.TYPE_FORWARD_ONLY);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepared(sql, type);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepared(sql, type);
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    return Calls.of(prepared(sql, ResultSet.TYPE_FORWARD_ONLY));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    return Calls.of(prepared(sql, type));
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return Calls.of(prepared(sql, type));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public Blob createBlob() throws SQLException {
    return new ByteLob(new byte[0]);
  }

  @Override
  public Clob createClob() throws SQLException {
    return createNClob();
  }

  @Override
  public NClob createNClob() throws SQLException {
    return new TextLob("");
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw JdbcErrors.unsupported("SQLXML");
  }

  @Override
  public Array createArrayOf(String type, Object[] elements) throws SQLException {
    throw JdbcErrors.unsupported("arrays");
  }

  @Override
  public Struct createStruct(String type, Object[] attributes) throws SQLException {
    throw JdbcErrors.unsupported("structs");
  }
}
