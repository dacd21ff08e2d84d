-- title: A TIMESTAMP is widened in place in the server's own zone, and odd dates in the modes that keep them
-- before
SET sql_mode = 'ALLOW_INVALID_DATES';
CREATE TABLE t (id INT PRIMARY KEY, ts TIMESTAMP NULL, a DATE, b DATETIME);
INSERT INTO t VALUES (1, '2020-07-01 12:00:00', '2021-02-31', '2021-00-31 01:00:00'), (2, 0, 0, '0000-00-00 01:00:00');
-- after
SET time_zone = SYSTEM;
ALTER TABLE t MODIFY ts TIMESTAMP(6) NULL, MODIFY a DATETIME;
SET sql_mode = '';
ALTER TABLE t ADD s VARCHAR(5), ADD e ENUM('a'), ADD KEY (a);
ALTER TABLE t MODIFY s VARCHAR(50), MODIFY e ENUM('a','b');
ALTER TABLE t DROP a;
ALTER TABLE t MODIFY b DATETIME(3);
