package com.example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Records a visit on MySQL, and counts the visits on the mirror. */
public final class Visit {
  private Visit() {}

  public static void main(String[] args) throws SQLException {
    try (Connection connection = DriverManager.getConnection(args[0]);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("INSERT INTO visits (page) VALUES (REPEAT('home ', 50))");
      ResultSet visits = statement.executeQuery("SELECT COUNT(page) FROM visits FINAL");
      visits.next();
      System.out.println("Visits: " + visits.getLong(1));
    }
  }
}
