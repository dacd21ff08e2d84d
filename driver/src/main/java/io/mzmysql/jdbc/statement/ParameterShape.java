package io.mzmysql.jdbc.statement;

import io.mzmysql.jdbc.error.JdbcErrors;
import io.mzmysql.jdbc.error.SelfWrapper;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** Parameters take the type of their value, so each is described as a string. */
record ParameterShape(int count) implements ParameterMetaData, SelfWrapper {

  static void check(int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw JdbcErrors.illegal(
          "Parameter index %d is out of range: the statement has %d.".formatted(index, count));
    }
  }

  private <T> T checked(int index, T answer) throws SQLException {
    check(index, count);
    return answer;
  }

  @Override
  public int getParameterCount() {
    return count;
  }

  @Override
  public int isNullable(int index) throws SQLException {
    return checked(index, parameterNullableUnknown);
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return checked(index, false);
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return checked(index, 0);
  }

  @Override
  public int getScale(int index) throws SQLException {
    return checked(index, 0);
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return checked(index, Types.VARCHAR);
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return checked(index, "VARCHAR");
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return checked(index, String.class.getName());
  }

  @Override
  public int getParameterMode(int index) throws SQLException {
    return checked(index, parameterModeIn);
  }
}
