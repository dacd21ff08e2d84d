package io.mzmysql.jdbc.result;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.error.SelfWrapper;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;

/** Refuses every change by column number, and of whole rows. */
abstract class ReadOnlyResultSet implements ResultSet, SelfWrapper {
  static SQLException notUpdatable() {
    return JdbcErrors.readOnly("an update through a result set");
  }

  @Override
  public int getConcurrency() throws SQLException {
    return CONCUR_READ_ONLY;
  }

  @Override
  public String getCursorName() throws SQLException {
    throw JdbcErrors.unsupported("positioned updates");
  }

  @Override
  public boolean rowUpdated() throws SQLException {
    throw JdbcErrors.unsupported("rowUpdated");
  }

  @Override
  public boolean rowInserted() throws SQLException {
    throw JdbcErrors.unsupported("rowInserted");
  }

  @Override
  public boolean rowDeleted() throws SQLException {
    throw JdbcErrors.unsupported("rowDeleted");
  }

  @Override
  public void insertRow() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateRow() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void deleteRow() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void refreshRow() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void cancelRowUpdates() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void moveToInsertRow() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void moveToCurrentRow() throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBoolean(int column, boolean value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateByte(int column, byte value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateShort(int column, short value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateInt(int column, int value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateLong(int column, long value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateFloat(int column, float value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateDouble(int column, double value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateString(int column, String value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBigDecimal(int column, BigDecimal value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateDate(int column, Date value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateTime(int column, Time value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateTimestamp(int column, Timestamp value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateObject(int column, Object value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateRef(int column, Ref value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBlob(int column, Blob value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateClob(int column, Clob value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNClob(int column, NClob value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateArray(int column, Array value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateRowId(int column, RowId value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateSQLXML(int column, SQLXML value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBytes(int column, byte[] value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNString(int column, String value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateCharacterStream(int column, Reader value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNCharacterStream(int column, Reader value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNull(int column) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateObject(int column, Object value, int scale) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateAsciiStream(int column, InputStream value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateAsciiStream(int column, InputStream value, int length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateAsciiStream(int column, InputStream value, long length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBinaryStream(int column, InputStream value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBinaryStream(int column, InputStream value, int length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBinaryStream(int column, InputStream value, long length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateCharacterStream(int column, Reader value, int length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateCharacterStream(int column, Reader value, long length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNCharacterStream(int column, Reader value, long length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBlob(int column, InputStream value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateBlob(int column, InputStream value, long length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateClob(int column, Reader value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateClob(int column, Reader value, long length) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNClob(int column, Reader value) throws SQLException {
    throw notUpdatable();
  }

  @Override
  public void updateNClob(int column, Reader value, long length) throws SQLException {
    throw notUpdatable();
  }
}
