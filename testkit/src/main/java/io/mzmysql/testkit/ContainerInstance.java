package io.mzmysql.testkit;

import com.github.dockerjava.api.model.ExposedPort;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.Testcontainers;
import org.testcontainers.mysql.MySQLContainer;

/**
 * MySQL's official image, run by Testcontainers. Docker maps a new port at each start, so clients
 * connect through a proxy, whose address stays.
 */
final class ContainerInstance implements Instance {
  private final MySQLContainer container;
  private final TcpProxy door = new TcpProxy(ServerKind.GTID, LocalInstance.LOOPBACK, 0);
  private List<String> createdWith = List.of();

  ContainerInstance(String version) {
    container =
        new MySQLContainer("mysql:" + version)
            .withUsername(MySqlServer.USER)
            .withPassword(MySqlServer.PASSWORD)
            .withAccessToHost(true);
  }

  static boolean dockerRuns() {
    return DockerClientFactory.instance().isDockerAvailable();
  }

  @Override
  public String host() {
    return LocalInstance.LOOPBACK;
  }

  @Override
  public int port() {
    return door.port();
  }

  @Override
  public String hostForReplicas() {
    Testcontainers.exposeHostPorts(port());
    return MySQLContainer.INTERNAL_HOST_HOSTNAME;
  }

  @Override
  public void launch(List<String> flags) throws IOException {
    if (createdWith.isEmpty()) {
      createdWith = flags;
      container.withCommand(flags.toArray(String[]::new)).start();
    } else if (flags.equals(createdWith)) {
      container.getDockerClient().startContainerCmd(container.getContainerId()).exec();
    } else {
      throw new IOException(
          "A container cannot restart with other flags. Name a server with -Dmysql.mysqld.");
    }
    var bindings =
        container.getCurrentContainerInfo().getNetworkSettings().getPorts().getBindings();
    var mapped = bindings.get(ExposedPort.tcp(MySQLContainer.MYSQL_PORT));
    door.retarget(
        container.getHost(), Integer.parseInt(Objects.requireNonNull(mapped)[0].getHostPortSpec()));
  }

  @Override
  public void requireAlive() throws IOException {
    if (!container.isRunning()) {
      throw new IOException("The MySQL container has ended:\n" + container.getLogs());
    }
  }

  @Override
  public void stop() {
    endWithin(60);
  }

  @Override
  public void kill() {
    endWithin(0);
  }

  @Override
  public void discard() {
    door.close();
    container.stop();
  }

  private void endWithin(int seconds) {
    if (container.isRunning()) {
      container
          .getDockerClient()
          .stopContainerCmd(container.getContainerId())
          .withTimeout(seconds)
          .exec();
    }
  }
}
