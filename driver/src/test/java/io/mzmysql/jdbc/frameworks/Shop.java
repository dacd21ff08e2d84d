package io.mzmysql.jdbc.frameworks;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.mzmysql.testkit.TestDatabase;
import java.sql.SQLException;

/** A small schema, and pools that reach it through either driver. */
final class Shop {
  private Shop() {}

  static void create(TestDatabase db) throws SQLException {
    db.mysql()
        .runScript(
            """
            CREATE TABLE customer (
              id BIGINT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(40) NOT NULL COMMENT 'as printed',
              active BIT NOT NULL DEFAULT 1, born DATE, UNIQUE KEY (name)) CHARSET utf8mb4 COMMENT 'buyers';
            CREATE TABLE purchase (
              id BIGINT PRIMARY KEY, customer_id BIGINT NOT NULL, total DECIMAL(10,2) NOT NULL,
              state ENUM('OPEN','PAID') NOT NULL, placed DATETIME(6) NOT NULL, token BINARY(16), note TEXT,
              FOREIGN KEY (customer_id) REFERENCES customer (id)) CHARSET utf8mb4;
            CREATE VIEW big_purchase AS SELECT id, total FROM purchase WHERE total > 100;
            INSERT INTO customer VALUES (1, 'Ann', 1, '1990-05-01'), (2, 'Émile', 0, NULL), (3, 'bob', 1, '2001-12-31');
            INSERT INTO purchase
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30)
            SELECT i, 1 + i % 2, i * 7.25, 1 + (i % 3 = 0), TIMESTAMP '2024-01-01 10:00:00.5' + INTERVAL i * 5 DAY,
              UNHEX(MD5(i)), IF(i % 4, NULL, CONCAT('note ', i)) FROM n;
            """);
  }

  static HikariDataSource pool(String url) {
    var config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(3);
    config.addDataSourceProperty("cachePrepStmts", true);
    config.addDataSourceProperty("prepStmtCacheSize", 250);
    return new HikariDataSource(config);
  }
}
