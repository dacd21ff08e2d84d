-- title: Bytes that no character stands for are the same by copy and by binlog
-- not on MARIADB: it sends a byte above 127 in ASCII text unconverted
-- before
SET sql_mode = '';
CREATE TABLE t (a VARCHAR(4) CHARSET ascii, b VARCHAR(4) CHARSET cp1251, c VARCHAR(4) CHARSET utf8mb4, d CHAR(2) CHARSET ucs2, n INT);
INSERT INTO t VALUES (x'80', x'98', x'EDA080', x'D800', 1);
-- after
INSERT INTO t VALUES (x'80', x'98', x'EDA080', x'D800', 2);
UPDATE t SET n = n + 2;
-- check
SELECT HEX(b), n FROM t;
