package io.mzmysql.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What differs between setting up a MySQL and a MariaDB. */
enum Product {
  MYSQL(
      "--collation-server=utf8mb4_0900_ai_ci",
      "--loose-mysqlx=OFF",
      "--loose-innodb-redo-log-capacity=32M") {
    @Override
    void initialise(Installation installation, Path data, List<String> flags, Path account)
        throws IOException {
      List<String> all = new ArrayList<>(flags);
      all.addAll(List.of("--initialize-insecure", "--init-file=" + account));
      all.addAll(List.of("--innodb-doublewrite=OFF", "--loose-innodb-redo-log-capacity=8M"));
      Installation.run(installation.command(data, all));
      Files.delete(data.resolve("auto.cnf")); // Each copy then draws a server UUID of its own.
    }

    @Override
    String replicaOptions() {
      return "REPLICATION SOURCE TO SOURCE_HOST = '%s', SOURCE_PORT = %d, SOURCE_USER = '%s',"
          + " SOURCE_PASSWORD = '%s', SOURCE_AUTO_POSITION = %d, GET_SOURCE_PUBLIC_KEY = 1";
    }
  },

  MARIADB(
      "--max-allowed-packet=64M",
      "--innodb-log-file-size=16M",
      "--ssl-cert=server.crt",
      "--ssl-key=server.key") {
    @Override
    void initialise(Installation installation, Path data, List<String> flags, Path account)
        throws IOException {
      // Accounts can be made only once the new grant tables are loaded.
      Files.writeString(account, "FLUSH PRIVILEGES;\n" + Files.readString(account));
      List<String> all = new ArrayList<>(flags);
      all.addAll(List.of("--skip-test-db", "--skip-name-resolve", "--innodb-log-file-size=16M"));
      all.add("--extra-file=" + account);
      List<String> command = installation.command(data, all);
      Path prefix = installation.mysqld().toRealPath().resolve("../..").normalize();
      command.set(0, prefix.resolve("bin/mariadb-install-db").toString());
      Installation.run(command);
      SelfSigned.create(data, "server"); // Before 11.4, MariaDB makes no certificate itself.
    }

    @Override
    String replicaOptions() {
      return "MASTER TO MASTER_HOST = '%s', MASTER_PORT = %d, MASTER_USER = '%s',"
          + " MASTER_PASSWORD = '%s', MASTER_USE_GTID = slave_pos";
    }
  };

  /** What every server of the product is started with. */
  final List<String> flags;

  Product(String... flags) {
    this.flags = List.of(flags);
  }

  static Product of(ServerKind kind) {
    return kind == ServerKind.MARIADB ? MARIADB : MYSQL;
  }

  /** Fills an empty data folder, and runs the script that makes the administrator's account. */
  abstract void initialise(Installation installation, Path data, List<String> flags, Path account)
      throws IOException;

  /**
   * What follows CHANGE to make a replica, as a format of host, port, user, password and, for
   * MySQL, 1 if it has GTIDs.
   */
  abstract String replicaOptions();
}
