"""The subcommands. Help imports them all, so gRPC, protobuf and Rich load only once one runs."""
