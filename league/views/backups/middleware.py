from django.utils.deprecation import MiddlewareMixin


class StorageMiddleware(MiddlewareMixin):
    pass
