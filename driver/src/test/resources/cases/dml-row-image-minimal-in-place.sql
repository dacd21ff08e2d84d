-- title: Minimal images need no reload, with constant and implicit defaults and any kind of key
-- before
CREATE TABLE t (id INT PRIMARY KEY, a INT DEFAULT 7, s VARCHAR(9) DEFAULT 'é', d DATE DEFAULT '2020-02-29', m DECIMAL(6,2) DEFAULT 1.5, n INT, KEY (a));
CREATE TABLE u (v INT, k INT NOT NULL, l INT NOT NULL, UNIQUE (l), UNIQUE (k));
CREATE TABLE bare (a INT, b INT DEFAULT 3);
INSERT INTO t (id) VALUES (1), (2);
INSERT INTO u VALUES (1, 1, 10), (2, 2, 20);
INSERT INTO bare VALUES (1, 1), (1, 1), (2, 2);
-- after
SET SESSION binlog_row_image = MINIMAL;
INSERT INTO t (id, n) VALUES (3, 3);
UPDATE t SET a = 8 WHERE id = 1;
DELETE FROM t WHERE id = 2;
UPDATE u SET v = 9 WHERE k = 1;
DELETE FROM u WHERE k = 2;
INSERT INTO bare (a) VALUES (5);
UPDATE bare SET b = 7 WHERE a = 1 LIMIT 1;
SET SESSION binlog_row_image = FULL;
-- check
SELECT id FROM t WHERE a = 7;
