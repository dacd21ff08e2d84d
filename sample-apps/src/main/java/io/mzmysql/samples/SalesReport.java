package io.mzmysql.samples;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The code under test in the unit-test example. */
record SalesReport(DataSource source) {
  BigDecimal total(String region) throws SQLException {
    try (Connection connection = source.getConnection();
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT COALESCE(SUM(amount), 0) FROM sales WHERE region = ?")) {
      query.setString(1, region);
      ResultSet total = query.executeQuery();
      total.next();
      return total.getBigDecimal(1);
    }
  }
}
