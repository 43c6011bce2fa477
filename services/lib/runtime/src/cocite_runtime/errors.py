"""The ways in which a call can fail. Deciding code raises these, so they know nothing of gRPC."""


class ServiceError(Exception):
    """A failure to tell the caller about, in one line that names the cause."""

    status = "INTERNAL"  # The name of a gRPC status code.
    reason = "INTERNAL"  # The name of a cocite.v1.ErrorReason, without its prefix.


class InvalidArgument(ServiceError):
    status = reason = "INVALID_ARGUMENT"


class LimitExceeded(InvalidArgument):
    reason = "LIMIT_EXCEEDED"


class NotFound(ServiceError):
    status = reason = "NOT_FOUND"


class UnknownCollection(NotFound):
    reason = "UNKNOWN_COLLECTION"


class FailedPrecondition(ServiceError):
    status = reason = "FAILED_PRECONDITION"


class Unavailable(ServiceError):
    status = reason = "UNAVAILABLE"


class DeadlineExceeded(ServiceError):
    status = reason = "DEADLINE_EXCEEDED"


class Cancelled(ServiceError):
    status = reason = "CANCELLED"


class Unauthenticated(ServiceError):
    status = reason = "UNAUTHENTICATED"


class PermissionDenied(ServiceError):
    status = reason = "PERMISSION_DENIED"


class RateLimited(ServiceError):
    status = "RESOURCE_EXHAUSTED"
    reason = "RATE_LIMITED"


class Overloaded(ServiceError):
    status = "RESOURCE_EXHAUSTED"
    reason = "OVERLOADED"


def error_for(reason: str, message: str) -> ServiceError:
    """Rebuilds the error that another service reported."""
    kinds = [ServiceError]
    for kind in kinds:
        if kind.__module__ == __name__ and kind.reason == reason:
            return kind(message)
        kinds.extend(kind.__subclasses__())
    return ServiceError(message)
